// Jobs. A job describes a child, or this tile's share of a farm, and starts and ends its processes.
#pragma once

#include "kernel/mail.hpp"
#include "kernel/process.hpp"
#include "kernel/tools.hpp"

namespace weft::kernel {

// A finished job shrinks into its own exit notice, which therefore cannot lack memory. The argument
// bytes follow this record, and then the name.
struct Job {
  Mail notice;  // To the parent, or to 0 for the program's first process.
  Word finished;
  Word status;

  Job* next;  // Among the stocked jobs.
  char* name;
  Word first;  // Instances from here up to `end` have not started.
  Word end;
  Word pins;   // Its processes, and the courier while that offers a share.
  Tool* tool;  // Null until its first process has run.
  Word stack_size;
  Word argument_bytes;
  Word name_bytes;
  bool is_farm;

  [[nodiscard]] Word parent() const { return notice.envelope.to; }
  [[nodiscard]] Word unstarted() const { return end - first; }
  std::uint8_t* arguments() { return reinterpret_cast<std::uint8_t*>(this + 1); }
};

// The farms with unstarted instances, newest first, so that nested farms run depth first.
inline Job* stocked_jobs;

// An instance has not fitted, and no process has freed memory since.
inline bool starved;

// Null if there is no memory. The caller fills in the arguments and the name.
[[nodiscard]] Job* create_job(Word parent, Word argument_bytes, Word name_bytes);
[[nodiscard]] Job* create_job(Word parent, const void* arguments, Word bytes, const char* name);

// Moves the ends of a farm's range. Only the first of the stocked jobs may be emptied.
void set_range(Job& job, Word first, Word end);

// Starts a child, or a farm's next instance. Gives its mailbox, or 0 if there is no memory.
[[nodiscard]] Word start_process(Job& job);

// Gives a running process with no PC its tool and stack; may release the lock. False if it is an
// instance that did not fit, and has gone back to its farm.
[[nodiscard]] bool prepare(Process& process);

// Ends the running process, or the program if that is the first.
void end_process(Process& process, Word status);

// Sends the exit notice and closes the job, once it has nothing left.
void unpin(Job& job);

}  // namespace weft::kernel
