// A server's name stays with its process, so it goes when the process does.
#include "kernel/names.hpp"

#include <cstring>

#include "kernel/errands.hpp"
#include "kernel/failure.hpp"

namespace weft::kernel {
namespace {

Word local_server(const Name& name) {
  for (const Process* process : buckets) {
    for (; process != nullptr; process = process->next_in_bucket) {
      if (process->name != nullptr && same_name(process->name, name.text)) return process->id;
    }
  }
  return 0;
}

}  // namespace

bool same_name(const char* a, const char* b) {
  for (; *a == *b; ++a, ++b) {
    if (*a == '\0') return true;
  }
  return false;
}

bool read_name(Process& caller, Word address, Name& name) {
  for (Word i = 0; i < sizeof(name.text); ++i) {
    if (!port::is_memory(address + i, 1)) {
      refuse(caller, Error::kBadAddress, address + i);
      return false;
    }
    const Word letter = *port::pointer(address + i);
    name.text[i] = static_cast<char>(letter >= 'a' && letter <= 'z' ? letter - 'a' + 'A' : letter);
    if (letter != '\0') continue;
    if (i != 0) return true;
    break;
  }
  refuse(caller, Error::kBadName);
  return false;
}

bool declare(Process& process, const Name& name) {
  void* copy = allocate_for(process, sizeof(name));
  if (copy == nullptr) return false;
  release_from(process, process.name);
  process.name = static_cast<const char*>(std::memcpy(copy, &name, sizeof(name)));
  return true;
}

Word find_server(const Name& name) {
  Word mailbox = 0;
  for (Word tile = 0; tile < port::tiles() && mailbox == 0; ++tile) {
    const Request request{tile, Errand::kName};
    request.send(&name, sizeof(name));
    mailbox = request.receive();
  }
  return mailbox;
}

void answer_name(const port::Link& link) {
  Name name;
  link.receive(&name, sizeof(name));
  link.send(local_server(name));
}

}  // namespace weft::kernel
