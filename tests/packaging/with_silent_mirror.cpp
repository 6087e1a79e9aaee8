// Runs the given command with a download mirror on loopback that takes connections and never
// answers.
#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <string>

int main(int count, char** arguments) {
  sockaddr_in address{};
  address.sin_family = AF_INET;
  address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  auto* const generic = reinterpret_cast<sockaddr*>(&address);
  socklen_t size = sizeof address;
  // The command inherits the socket, so the mirror lasts as long as it does.
  const int server = socket(AF_INET, SOCK_STREAM, 0);
  if (count > 1 && server >= 0 && bind(server, generic, size) == 0 &&
      listen(server, SOMAXCONN) == 0 && getsockname(server, generic, &size) == 0) {
    const std::string url = "http://127.0.0.1:" + std::to_string(ntohs(address.sin_port));
    setenv("CUDACOMPAT_DOWNLOAD_MIRROR", url.c_str(), 1);
    setenv("no_proxy", "127.0.0.1", 1);
    execvp(arguments[1], arguments + 1);
  }
  std::perror("with_silent_mirror");
  return 2;
}
