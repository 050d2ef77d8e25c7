// The life of a process, from its job to its exit notice.
#include "kernel/jobs.hpp"

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <new>

#include "kernel/failure.hpp"
#include "kernel/inbox.hpp"
#include "kernel/lock.hpp"
#include "kernel/outbox.hpp"

namespace weft::kernel {
namespace {

constexpr Word kNoticeBytes = static_cast<Word>(spec::Notice::kSize);
static_assert(offsetof(Job, finished) == sizeof(Mail) + static_cast<Word>(spec::Notice::kCount));
static_assert(offsetof(Job, status) == sizeof(Mail) + static_cast<Word>(spec::Notice::kStatus));

constexpr Word kStackAlignment = 16;
constexpr Word kLinkRegister = 14;
constexpr Word kStackRegister = 15;

// Larger than any tile, and small enough that sums of sizes cannot wrap.
constexpr Word kHuge = 1 << 28;

Word aligned(Word bytes) { return round_up(std::min(bytes, kHuge), sizeof(Block)); }

// One block holds a process's stack, its copy of the arguments, and its statics.
Word workspace_bytes(const Job& job) {
  return kStackAlignment - sizeof(Block) + aligned(job.stack_size) + aligned(job.argument_bytes) +
         aligned(job.tool->image.statics_size);
}

bool give_workspace(Process& process) {
  Job& job = *process.job;
  const Tool& tool = *job.tool;
  const void* block = allocate_for(process, workspace_bytes(job));
  if (block == nullptr) return false;
  port::Context& context = process.context;
  context.stack_limit = round_up(port::address(block), kStackAlignment);
  const Word arguments = context.stack_limit + aligned(job.stack_size);
  context.statics = arguments + aligned(job.argument_bytes);
  context.r[0] = context.r[6] = context.r[kStackRegister] = arguments;
  context.r[1] = job.argument_bytes;
  context.r[kLinkRegister] = port::exit_gate();
  context.pc = port::address(tool.code) + tool.image.entry;
  std::memcpy(port::pointer(arguments), job.arguments(), job.argument_bytes);
  backend::init_statics(tool.code, tool.image, port::pointer(context.statics), context.statics);
  return true;
}

}  // namespace

Job* create_job(Word parent, Word argument_bytes, Word name_bytes) {
  void* memory = heap::allocate(sizeof(Job) + argument_bytes + name_bytes);
  if (memory == nullptr) return nullptr;
  auto* job = new (memory) Job{};
  job->notice.envelope.to = parent;
  job->notice.envelope.bytes = kNoticeBytes;
  job->notice.envelope.type = static_cast<std::uint8_t>(spec::MailType::kExit);
  job->argument_bytes = argument_bytes;
  job->name_bytes = name_bytes;
  job->name = reinterpret_cast<char*>(job->arguments() + argument_bytes);
  return job;
}

Job* create_job(Word parent, const void* arguments, Word bytes, const char* name) {
  Job* job = create_job(parent, bytes, std::strlen(name) + 1);
  if (job == nullptr) return nullptr;
  std::memcpy(job->arguments(), arguments, bytes);
  std::memcpy(job->name, name, job->name_bytes);
  return job;
}

void set_range(Job& job, Word first, Word end) {
  if (job.unstarted() == 0) {
    job.next = stocked_jobs;
    stocked_jobs = &job;
  }
  job.is_farm = true;
  job.first = first;
  job.end = end;
  if (first == end) stocked_jobs = job.next;
}

Word start_process(Job& job) {
  Process* process = create_process(job);
  if (process == nullptr) return 0;
  if (job.tool != nullptr && !give_workspace(*process)) {
    destroy_process(*process);
    return 0;
  }
  ++job.pins;
  process->context.r[2] = job.first;
  if (job.is_farm) set_range(job, job.first + 1, job.end);
  wake(*process);
  return process->id;
}

bool prepare(Process& process) {
  Job& job = *process.job;
  job.tool = &open_tool(job.name);
  if (job.stack_size == 0) job.stack_size = job.tool->stack_size;
  if (job.stack_size == 0) job.stack_size = spec::kDefaultStackBytes;
  if (give_workspace(process)) return true;
  if (!job.is_farm || workspace_bytes(job) > heap::total_bytes()) {
    fail(Error::kNoMemory, workspace_bytes(job), job.name);
  }
  // No other instance has started since this one, because the job had no tool.
  set_range(job, job.first - 1, job.end);
  --job.pins;
  suspend(process);
  destroy_process(process);
  starved = true;
  return false;
}

void end_process(Process& process, Word status) {
  Job& job = *process.job;
  if (job.parent() == 0) {
    const Unlocked unlocked;
    const port::HostCall never_returns{spec::Service::kExit, status};
  }
  ++job.finished;
  if (job.status == 0) job.status = status;
  job.notice.envelope.from = process.id;
  suspend(process);
  close_inbox(process);
  destroy_process(process);
  starved = false;
  unpin(job);
}

void unpin(Job& job) {
  if (--job.pins != 0 || job.unstarted() != 0) return;
  if (job.tool != nullptr) close_tool(*job.tool);
  if (job.finished == 0) return heap::release(&job);
  heap::shrink(&job, sizeof(Mail) + kNoticeBytes);
  post(job.notice);
}

}  // namespace weft::kernel
