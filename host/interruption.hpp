// Stopping a run in good order when a signal asks for it.
#pragma once

#include <exception>

namespace weft::host {

class Interrupted : public std::exception {};

// From now on SIGINT, SIGTERM, SIGHUP and SIGPIPE are noted instead of ending the process.
void defer_signals();

// Throws Interrupted if a signal has been noted.
void check_interruption();

// The noted signal is SIGPIPE, which calls for no message.
bool reader_has_gone();

// If a signal has been noted, lets it end the process, so that the parent sees the true cause.
void deliver_deferred_signal();

}  // namespace weft::host
