// What the scenarios for channel ends share.
#pragma once

#include "scenario.hpp"

// Long enough for every role to have opened its end.
inline constexpr Word kSettleCycles = 600;

// Role 0 listens and role 1 connects.
inline End link_pair(Word role) {
  const End end = end_of(role);
  if (role == 0) {
    end_listen(end);
  } else {
    pause(kSettleCycles);
    end_connect(end, end_of(0));
  }
  return end;
}

// The class and the value of a stream's tokens follow from their number.
constexpr Token class_of(Word number) {
  return number % 7 == 3 ? Token::kByte : number % 5 == 1 ? Token::kControl : Token::kWord;
}
constexpr Word value_of(Word number) { return number * 0x9e3779b1; }

inline void send_token(End end, Token kind, Word value) {
  if (kind == Token::kWord) out_word(end, value);
  if (kind == Token::kByte) out_byte(end, value);
  if (kind == Token::kControl) out_control(end, value);
}

inline Word take_token(End end, Token kind) {
  return kind == Token::kWord   ? in_word(end)
         : kind == Token::kByte ? in_byte(end)
                                : in_control(end);
}

inline void send_numbered(End end, Word number) {
  send_token(end, class_of(number), value_of(number));
}

inline void expect_numbered(End end, Word number) {
  const Token kind = class_of(number);
  if (number % 2 == 0) check(end_peek(end) == kind);
  check(take_token(end, kind) == (value_of(number) & (kind == Token::kWord ? ~0U : 0xffU)));
}
