// Mail: order, quotas, full tiles and names.
#include "tests/kernel/run.hpp"

namespace weft::test {
namespace {

TEST_F(Kernel, MailToASlowSelectiveReaderStaysInOrderAndWithinItsQuota) {
  EXPECT_THAT(run_program("slow_reader", "mesh:1x1", {"--", "1", "4"}), prints("in order\n"));
  EXPECT_THAT(run_program("slow_reader", "mesh:2x1", {"--", "2", "5"}), prints("in order\n"));
  EXPECT_THAT(run_program("slow_reader", "hypercube:3", {"--", "3", "9"}), prints("in order\n"));
}

TEST_F(Kernel, TwoFullTilesStillDeliverEachOthersMail) {
  EXPECT_THAT(run_program("full_tiles", "mesh:2x1"), prints("both emptied\n"));
}

TEST_F(Kernel, HeldMailStaysInOrderWhenItsReaderChangesTypesBetweenOffers) {
  EXPECT_THAT(run_program("changing_mask", "mesh:2x1"), prints("in order\n"));
}

const std::string kFlood = tool("FLOOD", R"(
  for r6,100
    tao GETPARENT
    send_word r0,r6
  next
  quit 7)");

TEST_F(Kernel, AnExitNoticeReachesItsReaderPastAFullMailbox) {
  EXPECT_THAT(run_code(R"(
    cpy 1,r3
    spawn OPENDEVICE,'FLOOD'
    cpy 1,r0
    qcall LIB/JOIN
    cpy r0,r1
    print 'status %d\n'
    for r6,100
      read_word r1
      expect r1=r6,'got %d\n'
    next)",
                       kFlood, "mesh:2x1"),
              prints("status 7\n"));
}

TEST_F(Kernel, ABufferThatIsTooSmallLosesNothing) {
  const std::string reader = R"(
    cpy 1,r0
    tao CATCH
    tao NETINFO
    sub r1,1,r3
    spawn OPENDEVICE,'FLOOD'
    for r6,2
      cpy sp,r0
      cpy 3,r1
      tao READMAIL
      expect r0=-ERROR_SMALL_BUFFER,'it fitted\n'
      print 'needs %d, '
    next
    read_word r1
    print 'got %d')";
  for (const char* machine : {"mesh:1x1", "mesh:2x1"}) {
    EXPECT_THAT(run_code(reader, kFlood, machine), prints("needs 4, needs 4, got 100"));
  }
}

TEST_F(Kernel, CarriesEmptyMessagesAndTheLongest) {
  EXPECT_THAT(run_code(R"(
    cpy 1,r3
    spawn OPENDEVICE,'ECHO'
    cpy r0,r7
    cpy MAX_MAIL_BYTES,r0
    tao ALLOCMEM
    cpy r0,r8
    add r8,MAX_MAIL_BYTES-4,r9
    cpy 1234,r0
    cpy r0,[r9]
    for r6,2
      cpy r7,r0
      cpy 31,r1
      cpy r8,r2
      sub r6,1,r3
      mul MAX_MAIL_BYTES,r3
      tao SENDMAIL
      cpy 0,[r9]
      cpy r8,r0
      cpy MAX_MAIL_BYTES,r1
      tao READMAIL
      cpy r0,r2
      cpy [r9],r3
      print 'type %d, %d bytes, %d\n'
    next)",
                       tool("ECHO", R"(
    cpy MAX_MAIL_BYTES,r0
    tao ALLOCMEM
    cpy r0,r8
    loop
      cpy r8,r0
      cpy MAX_MAIL_BYTES,r1
      tao READMAIL
      cpy r0,r3
      cpy r2,r0
      cpy r8,r2
      tao SENDMAIL
    endloop)"),
                       "mesh:2x1"),
              prints("type 31, 16384 bytes, 1234\ntype 31, 0 bytes, 0\n"));
}

TEST_F(Kernel, AServerIsFoundByNameFromAnotherTileUntilItEnds) {
  EXPECT_THAT(run_code(R"(
    cpy 3,r3
    spawn OPENDEVICE,'SERVER'
    cpy r0,r7
    read_word r0
    enquire 'CLOCK',0
    expect r8=r7,'not found\n'
    enquire 'CLOCKS',0
    expect r8=0,'found under another name\n'
    send_word r7,0
    join 1
    enquire 'CLOCK',0
    expect r8=0,'found after it ended\n')",
                       tool("SERVER", R"(
    lea 'clock',r0
    tao DECLARE
    tao GETPARENT
    send_word r0,0
    read_word r0)"),
                       "mesh:2x2"),
              prints(""));
}

TEST_F(Kernel, ADeadlockSaysWhoWaitsForWhat) {
  const Result result = run_code(R"(
    cpy 1,r3
    spawn OPENDEVICE,'FLOOD'
    cpy 2,r3
    spawn OPENDEVICE,'DEAF'
    read_word r0,20)",
                                 kFlood + tool("DEAF", "cpy 0,r1\ntao READMAIL"), "mesh:3x1");
  EXPECT_THAT(result, stops(121,
                            "tile 0: process 0.1 \\('MAIN'\\) waits for mail of type 20, with "
                            "37 other messages unread"));
  EXPECT_THAT(result, stops(121, "tile 1: 64 messages wait for room in mailbox 0.1"));
  EXPECT_THAT(result, stops(121, "tile 2: process 2.1 \\('DEAF'\\) waits for mail"));
}

}  // namespace
}  // namespace weft::test
