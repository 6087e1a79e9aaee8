#include "tests/support/background.hpp"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>

#include "tests/support/surroundings.hpp"

namespace cudacompat::test {

Background::Background(const std::string& command) : id_(fork()) {
  if (id_ < 0) stop("Cannot start: " + command);
  if (id_ > 0) return;
  execl("/bin/sh", "sh", "-c", command.c_str(), nullptr);
  _exit(127);
}

Background::~Background() {
  signal(SIGKILL);
  wait();
}

void Background::signal(int number) const {
  if (status_ < 0) kill(id_, number);
}

void Background::wait_until_it_reads(const std::string& name) {
  const fs::path process = concat("/proc/", id_);
  while (!has_ended(WNOHANG)) {
    std::string files = try_read_file(process / "maps").value_or("");
    std::error_code gone;
    for (fs::directory_iterator file(process / "fd", gone), end; file != end;
         file.increment(gone)) {
      files += fs::read_symlink(file->path(), gone).string();
    }
    if (contains(files, name)) return;
    usleep(200);
  }
}

int Background::wait() {
  has_ended(0);
  return status_;
}

bool Background::has_ended(int options) {
  int status = 0;
  if (status_ < 0 && waitpid(id_, &status, options) == id_) {
    status_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  }
  return status_ >= 0;
}

Terminal::Terminal() : reader_(posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC)) {
  if (reader_ < 0 || unlockpt(reader_) != 0) stop("Cannot open a terminal.");
  writer_ = open(path().c_str(), O_RDWR | O_NOCTTY | O_CLOEXEC);
}

Terminal::~Terminal() {
  close(writer_);
  close(reader_);
}

std::string Terminal::path() const { return ptsname(reader_); }

// The kernel passes text on in its own time, so a mark tells when all of it has come.
std::string Terminal::take_text() const {
  if (::write(writer_, "", 1) != 1) stop("Cannot write to the terminal.");
  std::string text;
  for (char letter = 0; read(reader_, &letter, 1) == 1 && letter != 0;) text += letter;
  return text;
}

bool soon(const std::function<bool()>& condition) {
  for (int round = 0; round < 500 && !condition(); ++round) usleep(20'000);
  return condition();
}

int count_processes_with(const std::string& text) {
  return static_cast<int>(
      lines_of(run(concat("grep -lsF ", quote(text), " /proc/[0-9]*/environ")).output).size());
}

}  // namespace cudacompat::test
