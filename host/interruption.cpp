// Defers the signals that would end the process.
#include "host/interruption.hpp"

#include <csignal>
#include <initializer_list>

namespace weft::host {
namespace {

volatile std::sig_atomic_t noted_signal = 0;

void note(int number) { noted_signal = number; }

}  // namespace

void defer_signals() {
  for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGPIPE}) {
    struct sigaction action = {};
    sigaction(number, nullptr, &action);
    // What the parent ignores, as nohup does, stays ignored.
    if (action.sa_handler == SIG_IGN && number != SIGPIPE) continue;
    action.sa_handler = note;
    action.sa_flags = 0;  // No SA_RESTART: a blocked read or write must return.
    sigaction(number, &action, nullptr);
  }
}

void check_interruption() {
  if (noted_signal != 0) throw Interrupted{};
}

bool reader_has_gone() { return noted_signal == SIGPIPE; }

void deliver_deferred_signal() {
  if (noted_signal == 0) return;
  std::signal(noted_signal, SIG_DFL);
  std::raise(noted_signal);
}

}  // namespace weft::host
