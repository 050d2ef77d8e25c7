// The kernel calls, and what a worker does between processes.
#include <algorithm>
#include <cstring>
#include <weft/spec/kernel.hpp>

#include "kernel/balance.hpp"
#include "kernel/failure.hpp"
#include "kernel/inbox.hpp"
#include "kernel/lock.hpp"
#include "kernel/names.hpp"
#include "kernel/outbox.hpp"

namespace weft::kernel {
namespace {

using Call = spec::KernelCall;

constexpr Word kMailTypes = 32;

struct HostRequest {
  Word service, a, b, c, payload, bytes, reply, capacity;
};
static_assert(sizeof(HostRequest) == static_cast<Word>(spec::HostRequest::kSize));

Process& process_of(port::Context* context) { return *reinterpret_cast<Process*>(context); }

// Each check refuses the call if it gives false.
bool require(Process& caller, bool condition, Error error, Word detail) {
  if (!condition) refuse(caller, error, detail);
  return condition;
}

bool check_buffer(Process& caller, Word address, Word bytes) {
  return require(caller, bytes == 0 || port::is_memory(address, bytes), Error::kBadAddress,
                 address);
}

bool check_message(Process& caller, Word address, Word bytes) {
  return require(caller, bytes <= spec::kMaxMailBytes, Error::kTooLong, bytes) &&
         check_buffer(caller, address, bytes);
}

void call_sendmail(Process& caller, Word* r) {
  const Word mailbox = r[0];
  const Word type = r[1];
  const Word bytes = r[3];
  const bool is_user_type = type >= static_cast<Word>(spec::MailType::kUser) && type < kMailTypes;
  if (!require(caller, mailbox != 0 && tile_of(mailbox) < port::tiles(), Error::kBadMailbox,
               mailbox) ||
      !require(caller, is_user_type, Error::kBadType, type) ||
      !check_message(caller, r[2], bytes)) {
    return;
  }
  r[0] = 0;
  const Envelope envelope{mailbox, caller.id, static_cast<std::uint16_t>(bytes),
                          static_cast<std::uint8_t>(type)};
  require(caller, send_mail(envelope, port::pointer(r[2])), Error::kNoMemory, bytes);
}

// False if the caller now waits.
bool call_read(Process& caller, Word* r, Word types) {
  if (!check_buffer(caller, r[0], r[1])) return true;
  const bool finished = read_mail(caller, types);
  if (!finished) suspend();
  balance();
  return finished;
}

void call_open(Process& caller, Word* r, Call call) {
  Name name;
  if (!read_name(caller, r[0], name) || !check_message(caller, r[1], r[2]) ||
      !require(caller, call != Call::kOpendevice || r[3] < port::tiles(), Error::kBadTile, r[3]) ||
      !require(caller, call != Call::kOpenfarm || static_cast<std::int32_t>(r[3]) >= 0,
               Error::kBadCount, r[3])) {
    return;
  }
  r[0] = 0;
  if (call == Call::kOpenfarm && r[3] == 0) return;
  Job* job = create_job(caller.id, port::pointer(r[1]), r[2], name.text);
  if (job == nullptr) return refuse(caller, Error::kNoMemory, sizeof(Job) + r[2]);
  if (call == Call::kOpenfarm) {
    set_range(*job, 0, r[3]);
    return balance();
  }
  r[0] = send_child(*job, call == Call::kOpendevice ? r[3] : lightest_tile());
  heap::release(job);
  require(caller, r[0] != 0, Error::kNoMemory, sizeof(Job) + sizeof(Process) + r[2]);
}

void call_with_name(Process& caller, Word* r, Call call) {
  Name name;
  if (!read_name(caller, r[0], name)) return;
  r[0] = call == Call::kGetserver ? find_server(name) : 0;
  require(caller, call != Call::kDeclare || declare(caller, name), Error::kNoMemory, sizeof(name));
}

void call_allocmem(Process& caller, Word* r) {
  const void* data = allocate_for(caller, r[0]);
  if (require(caller, data != nullptr, Error::kNoMemory, r[0])) r[0] = port::address(data);
}

void call_freemem(Process& caller, Word* r) {
  if (!require(caller, release_from(caller, port::pointer(r[0])), Error::kBadBlock, r[0])) return;
  r[0] = 0;
  starved = false;
  balance();
}

void call_host(Process& caller, Word* r) {
  HostRequest request{};
  if (!check_buffer(caller, r[0], sizeof(request))) return;
  std::memcpy(&request, port::pointer(r[0]), sizeof(request));
  if (!check_message(caller, request.payload, request.bytes) ||
      !check_buffer(caller, request.reply, request.capacity)) {
    return;
  }
  const Unlocked unlocked;
  port::HostCall call{static_cast<spec::Service>(request.service),
                      request.a,
                      request.b,
                      request.c,
                      port::pointer(request.payload),
                      request.bytes};
  r[0] = call.result();
  r[1] = call.size();
  call.read(port::pointer(request.reply), std::min(r[1], request.capacity));
}

// False if the caller has given up its thread.
bool dispatch(Process& caller) {
  Word* r = caller.context.r;
  const Word number = caller.context.call;
  switch (const auto call = static_cast<Call>(std::min<Word>(number, UINT8_MAX))) {
    case Call::kExit:
      end_process(caller, r[0]);
      balance();
      return false;
    case Call::kYield:
      requeue(caller);
      return false;
    case Call::kReadmail:
      return call_read(caller, r, kAnyType);
    case Call::kReadtype:
      return call_read(caller, r, r[2]);
    case Call::kSendmail:
      call_sendmail(caller, r);
      break;
    case Call::kCatch:
      caller.catches = r[0] != 0;
      break;
    case Call::kAllocmem:
      call_allocmem(caller, r);
      break;
    case Call::kFreemem:
      call_freemem(caller, r);
      break;
    case Call::kMeminfo:
      flush_tools();
      r[0] = heap::free_bytes();
      r[1] = heap::largest();
      break;
    case Call::kOpenchild:
    case Call::kOpendevice:
    case Call::kOpenfarm:
      call_open(caller, r, call);
      break;
    case Call::kGetmyid:
      r[0] = caller.id;
      break;
    case Call::kGetparent:
      r[0] = caller.job->parent();
      break;
    case Call::kDeclare:
    case Call::kGetserver:
      call_with_name(caller, r, call);
      break;
    case Call::kNetinfo:
      r[0] = port::tile();
      r[1] = port::tiles();
      break;
    case Call::kGettime:
      r[0] = port::now();
      break;
    case Call::kHostcall:
      call_host(caller, r);
      break;
    default:
      refuse(caller, Error::kBadCall, number);
  }
  return true;
}

port::Context* run_next() {
  for (;;) {
    Process& process = take_ready();
    if (process.context.pc == 0) {
      const bool prepared = prepare(process);
      balance();
      if (!prepared) continue;
    }
    port::start_slice();
    return &process.context;
  }
}

}  // namespace

port::Context* start_worker() {
  const Locked locked;
  return run_next();
}

port::Context* handle_call(port::Context* caller) {
  const Locked locked;
  return dispatch(process_of(caller)) ? caller : run_next();
}

port::Context* end_slice(port::Context* interrupted) {
  const Locked locked;
  requeue(process_of(interrupted));
  return run_next();
}

}  // namespace weft::kernel
