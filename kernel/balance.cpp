// A tile tells its neighbours once that it is hungry, and the request stands until they make an
// offer. So a machine with nothing to share out is silent.
#include "kernel/balance.hpp"

#include <algorithm>
#include <span>

#include "kernel/errands.hpp"
#include "kernel/outbox.hpp"

namespace weft::kernel {
namespace {

// How much a tile wants farm work. A busy tile with no unstarted work takes some as stock, and is
// one step less hungry than its hungriest neighbour, so that work finds its way to idle tiles.
using Hunger = std::uint8_t;
constexpr Hunger kSated = 0;
constexpr Hunger kUnstocked = 1;
constexpr Hunger kIdle = 8;

struct Neighbour {
  std::uint16_t tile;
  Hunger asked;  // By it, of this tile.
  Hunger told;   // To it, by this tile.
};

constexpr Word kMaxNeighbours = 31;
constexpr Word kFullTileLoad = 1 << 16;

Neighbour neighbour_table[kMaxNeighbours];
Word neighbour_count;
bool all_told;  // Every neighbour believes this tile idle, so there is nothing more to ask for.

std::span<Neighbour> neighbours() { return {neighbour_table, neighbour_count}; }

// Only neighbours trade farm work, and links are symmetric.
Neighbour& neighbour_at(Word tile) {
  Neighbour* neighbour = neighbour_table;
  while (neighbour->tile != tile) ++neighbour;
  return *neighbour;
}

// New instances leave a quarter of the heap to the processes that have started.
bool memory_is_low() {
  do {
    if (heap::free_bytes() >= heap::total_bytes() / 4) return false;
  } while (flush_tools());
  return true;
}

bool has_free_thread() { return runnable_count < port::full_load(); }

Hunger hunger() {
  if (stocked_jobs != nullptr || starved) return kSated;
  // A full tile wants nothing for itself, but must not wall off the tiles behind it.
  const bool full = memory_is_low();
  if (!full && has_free_thread()) return kIdle;
  Hunger most = (full ? kSated : kUnstocked) + 1;
  for (const Neighbour& neighbour : neighbours()) most = std::max(most, neighbour.asked);
  return most - 1;
}

// Farms get one thread however busy the tile is. With little memory a farm gets one process, and
// only when nothing else could free any.
bool may_start(const Job& job) {
  if (!has_free_thread() && runnable_instances != 0) return false;
  if (job.pins != 0) return job.tool != nullptr && !memory_is_low();
  return !memory_is_low() || (runnable_count == 0 && lanes == nullptr);
}

// The last instance goes only towards an idle tile, or busy ones would pass it round for ever.
Hunger hunger_needed() { return stocked_jobs->unstarted() == 1 ? kUnstocked + 1 : kUnstocked; }

Neighbour* neighbour_to_feed() {
  Neighbour* hungriest = nullptr;
  Hunger to_beat = hunger_needed() - 1;
  for (Neighbour& neighbour : neighbours()) {
    if (neighbour.asked <= to_beat) continue;
    to_beat = neighbour.asked;
    hungriest = &neighbour;
  }
  return hungriest;
}

Neighbour* neighbour_to_serve() {
  if (stocked_jobs != nullptr) return neighbour_to_feed();
  if (all_told) return nullptr;
  const Hunger own = hunger();
  for (Neighbour& neighbour : neighbours()) {
    if (neighbour.told < own) return &neighbour;
  }
  all_told = own == kIdle;
  return nullptr;
}

// An offer cancels the requests that stand between its two tiles.
void forget_requests(Neighbour& neighbour) {
  neighbour.asked = neighbour.told = kSated;
  all_told = false;
}

// Offers `count` instances to a tile that is this hungry, or with kSated a child. Gives 0 if
// declined.
Word offer_job(Job& job, Word tile, Hunger needed, Word first, Word count) {
  const Request request{tile, Errand::kJob};
  request.send(needed);
  request.send(first);
  request.send(count);
  request.send(job.parent());
  request.send(job.argument_bytes);
  request.send(job.name_bytes);
  if (request.receive() == 0) return 0;
  request.send(job.arguments(), job.argument_bytes + job.name_bytes);
  return request.receive();
}

void share_with(Neighbour& neighbour) {
  Job& job = *stocked_jobs;
  const Word count = (job.unstarted() + 1) / 2;
  const Hunger needed = hunger_needed();
  forget_requests(neighbour);
  ++job.pins;
  set_range(job, job.first, job.end - count);
  if (offer_job(job, neighbour.tile, needed, job.end, count) == 0) {
    set_range(job, job.first, job.end + count);
  }
  unpin(job);
}

struct Survey {
  Word load;
  Word count;
  std::uint16_t neighbours[kMaxNeighbours];
};

Word load() { return process_count + (memory_is_low() ? kFullTileLoad : 0); }

void survey(Word tile, Survey& result) {
  if (tile == port::tile()) {
    result.load = load();
    result.count = 0;
    for (const Neighbour& neighbour : neighbours())
      result.neighbours[result.count++] = neighbour.tile;
    return;
  }
  const Request request{tile, Errand::kLoad};
  result.load = request.receive();
  result.count = request.receive();
  for (Word i = 0; i < result.count; ++i) result.neighbours[i] = request.receive();
}

}  // namespace

void find_neighbours() {
  port::HostCall call{spec::Service::kNeighbours, port::tile()};
  while (call.size() != 0 && neighbour_count < kMaxNeighbours) {
    Word tile = 0;
    call.read(&tile, sizeof(tile));
    // Every tile boots idle, so that need not be said.
    neighbour_table[neighbour_count++] = {static_cast<std::uint16_t>(tile), kIdle, kIdle};
  }
}

void balance() {
  while (stocked_jobs != nullptr && may_start(*stocked_jobs)) {
    if (start_process(*stocked_jobs) != 0) continue;
    starved = true;
    break;
  }
  if (neighbour_to_serve() != nullptr) alert_courier();
}

Word lightest_tile() {
  Word best = port::tile();
  for (;;) {
    const Word centre = best;
    Survey here;
    survey(centre, here);
    Word lowest = here.load;
    for (Word i = 0; i < here.count && lowest != 0; ++i) {
      Survey there;
      survey(here.neighbours[i], there);
      if (there.load >= lowest) continue;
      lowest = there.load;
      best = here.neighbours[i];
    }
    if (best == centre || lowest == 0) return best;
  }
}

Word send_child(Job& job, Word tile) { return offer_job(job, tile, kSated, 0, 0); }

bool serve_a_neighbour() {
  Neighbour* neighbour = neighbour_to_serve();
  if (neighbour == nullptr) return false;
  if (stocked_jobs != nullptr) {
    share_with(*neighbour);
    return true;
  }
  const Hunger own = neighbour->told = hunger();
  const Request request{neighbour->tile, Errand::kHunger};
  request.send(own);
  return true;
}

void answer_hunger(const port::Link& link, Word tile) {
  neighbour_at(tile).asked = static_cast<Hunger>(link.receive());
  balance();
}

void answer_job(const port::Link& link, Word tile) {
  const auto needed = static_cast<Hunger>(link.receive());
  const Word first = link.receive();
  const Word count = link.receive();
  const Word parent = link.receive();
  const Word argument_bytes = link.receive();
  const Word name_bytes = link.receive();
  const bool is_farm = needed != kSated;

  if (is_farm) forget_requests(neighbour_at(tile));
  Job* job = nullptr;
  if (hunger() >= needed) {
    job = create_job(parent, argument_bytes, name_bytes);
    // Or it would ask at once for the work that it has no room for.
    if (job == nullptr) starved = true;
  }
  link.send(job != nullptr ? 1 : 0);
  if (job != nullptr) {
    {
      const Unlocked unlocked;
      link.receive(job->arguments(), argument_bytes + name_bytes);
    }
    if (is_farm) set_range(*job, first, first + count);
    const Word result = is_farm ? count : start_process(*job);
    if (result == 0) heap::release(job);
    link.send(result);
  }
  balance();
}

void answer_load(const port::Link& link) {
  link.send(load());
  const Unlocked unlocked;
  link.send(neighbour_count);
  for (const Neighbour& neighbour : neighbours()) link.send(neighbour.tile);
}

}  // namespace weft::kernel
