// What assembly and the host see of the kernel, and checks of the layouts that they rely on.
#include <cstddef>
#include <iterator>
#include <weft/spec/kernel.hpp>

#include "kernel/failure.hpp"
#include "kernel/jobs.hpp"
#include "kernel/outbox.hpp"
#include "kernel/process.hpp"
#include "kernel/tools.hpp"

namespace weft::kernel {

extern "C" {

[[gnu::used]] port::Context* weft_handle_call(port::Context* caller) { return handle_call(caller); }
[[gnu::used]] port::Context* weft_end_slice(port::Context* context) { return end_slice(context); }

// In the order of spec::KernelLayoutRoot.
[[gnu::used, gnu::retain]] extern const void* const weft_kernel_root[] = {
    &failure, std::begin(buckets), std::end(buckets), &resident_tools, &stocked_jobs, &lanes};
}

namespace {

constexpr bool at(std::size_t offset, auto field) {
  return offset == static_cast<std::size_t>(field);
}

static_assert(offsetof(port::Context, pc) == 64 && offsetof(port::Context, statics) == 68 &&
              offsetof(port::Context, stack_limit) == 108);

using FailureAt = spec::KernelLayoutFailure;
static_assert(at(offsetof(Failure, error), FailureAt::kError) &&
              at(offsetof(Failure, detail), FailureAt::kDetail) &&
              at(offsetof(Failure, tool_name), FailureAt::kToolName) &&
              at(offsetof(Failure, process), FailureAt::kProcess));

using ProcessAt = spec::KernelLayoutProcess;
static_assert(at(offsetof(Process, context.call), ProcessAt::kCall) &&
              at(offsetof(Process, next_in_bucket), ProcessAt::kNextInBucket) &&
              at(offsetof(Process, id), ProcessAt::kId) &&
              at(offsetof(Process, job), ProcessAt::kJob) &&
              at(offsetof(Process, wanted), ProcessAt::kWanted) &&
              at(offsetof(Process, inbox), ProcessAt::kInbox) &&
              at(offsetof(Process, state), ProcessAt::kStateAndThread) &&
              at(offsetof(Process, thread) - 1, ProcessAt::kStateAndThread));

using MailAt = spec::KernelLayoutMail;
static_assert(at(offsetof(Mail, next), MailAt::kNext) &&
              at(offsetof(Mail, next_lane), MailAt::kNextLane) &&
              at(offsetof(Mail, envelope.to), MailAt::kTo));

using JobAt = spec::KernelLayoutJob;
static_assert(at(offsetof(Job, next), JobAt::kNext) && at(offsetof(Job, name), JobAt::kName) &&
              at(offsetof(Job, first), JobAt::kFirst) && at(offsetof(Job, end), JobAt::kEnd));

using ToolAt = spec::KernelLayoutTool;
static_assert(at(offsetof(Tool, next), ToolAt::kNext) && at(offsetof(Tool, name), ToolAt::kName) &&
              at(offsetof(Tool, code), ToolAt::kCode) &&
              at(offsetof(Tool, image.size), ToolAt::kSize));

}  // namespace
}  // namespace weft::kernel
