// Lets a thread sleep, using no issue slots, until a word in memory changes.
#pragma once

namespace weft::runtime {

// Returns at once if the word does not hold `value`. Takes a channel end meanwhile.
void sleep_while(const volatile unsigned& word, unsigned value);
// Call it after changing the word.
void wake_all(const volatile unsigned& word);

}  // namespace weft::runtime
