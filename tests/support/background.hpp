// For tests that act on the tool while it runs.
#pragma once

#include <sys/types.h>

#include <functional>
#include <string>

namespace cudacompat::test {

// A line of the shell that runs beside the test. It should `exec` its program, so that signals
// reach it. It is killed if it outlives this object.
class Background {
 public:
  explicit Background(const std::string& command);
  Background(const Background&) = delete;
  Background& operator=(const Background&) = delete;
  ~Background();

  void signal(int number) const;
  // Returns when the process has opened or mapped a file of that name, or has ended.
  void wait_until_it_reads(const std::string& name);
  // Its status, which is 128 and up for a signal.
  int wait();

 private:
  bool has_ended(int options);

  pid_t id_ = -1;
  int status_ = -1;
};

// A pseudo-terminal, to which a command's stream can be redirected.
class Terminal {
 public:
  Terminal();
  Terminal(const Terminal&) = delete;
  Terminal& operator=(const Terminal&) = delete;
  ~Terminal();

  std::string path() const;
  // All that was written since the last call.
  std::string take_text() const;

 private:
  int reader_ = -1;
  int writer_ = -1;
};

// Whether the condition comes to hold within ten seconds.
bool soon(const std::function<bool()>& condition);
// How many processes have this text in their environment.
int count_processes_with(const std::string& text);

}  // namespace cudacompat::test
