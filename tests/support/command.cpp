// Child processes with captured streams, for tests.
#include "tests/support/command.hpp"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <system_error>

namespace weft::test {
namespace {

// A command that hangs is ended by SIGALRM.
constexpr unsigned kPatienceSeconds = 300;

}  // namespace

std::string Workspace::write(const std::string& name, std::string_view contents) const {
  std::filesystem::create_directories((path() / name).parent_path());
  host::write_file(path() / name, contents);
  return name;
}

std::string Workspace::read(const std::string& name) const {
  return host::read_file(path() / name);
}

Result Workspace::weft(const std::vector<std::string>& arguments, std::string_view input) const {
  std::vector<std::string> command{WEFT_COMMAND};
  command.insert(command.end(), arguments.begin(), arguments.end());
  return run(command, input);
}

Result Workspace::run(const std::vector<std::string>& command, std::string_view input) const {
  return finish(start(command, input));
}

pid_t Workspace::start(std::vector<std::string> command, std::string_view input, int output) const {
  std::vector<char*> words(command.size() + 1);
  for (std::size_t i = 0; i < command.size(); ++i) words[i] = command[i].data();
  const auto stream = [&](const char* name, std::string_view contents) {
    host::write_file(streams_.path() / name, contents);
    return ::open((streams_.path() / name).c_str(), O_RDWR | O_CLOEXEC);
  };
  const int streams[] = {stream("input", input), stream("output", ""), stream("errors", "")};

  const pid_t child = ::fork();
  if (child < 0) throw std::system_error{errno, std::generic_category(), "fork"};
  if (child == 0) {
    ::dup2(streams[0], STDIN_FILENO);
    ::dup2(output >= 0 ? output : streams[1], STDOUT_FILENO);
    ::dup2(streams[2], STDERR_FILENO);
    std::signal(SIGINT, SIG_DFL);  // A shell ignores it for jobs in the background.
    ::alarm(kPatienceSeconds);
    if (::chdir(path().c_str()) == 0) ::execv(words[0], words.data());
    ::_exit(127);
  }
  for (const int descriptor : streams) ::close(descriptor);
  return child;
}

Result Workspace::finish(pid_t child) const {
  int status = 0;
  ::waitpid(child, &status, 0);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status),
          host::read_file(streams_.path() / "output"), host::read_file(streams_.path() / "errors")};
}

}  // namespace weft::test
