// Load balancing between neighbours. Children flow downhill when they are opened; farms are split
// and pulled for as long as they have unstarted instances.
#pragma once

#include "kernel/jobs.hpp"

namespace weft::kernel {

// Asks the host who this tile's neighbours are. Call once, without the lock.
void find_neighbours();

// Starts the instances that there is room for, and has the courier ask for work or share it out.
// Call whenever a thread or memory has come free, or work has arrived.
void balance();

// Follows the steepest fall in load from this tile, without the lock, and gives the tile at its
// end.
[[nodiscard]] Word lightest_tile();

// Has a tile start a copy of the job, without the lock. Gives the mailbox, or 0 if the tile is
// full.
[[nodiscard]] Word send_child(Job& job, Word tile);

// For the courier: makes one request or offer. False if none is due.
bool serve_a_neighbour();

// For the receiver.
void answer_hunger(const port::Link& link, Word tile);
void answer_job(const port::Link& link, Word tile);
void answer_load(const port::Link& link);

}  // namespace weft::kernel
