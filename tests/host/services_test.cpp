// The host's services, asked for as a program asks.
#include "host/services/services.hpp"

#include <gmock/gmock.h>
#include <png.h>
#include <sys/stat.h>

#include <weft/spec/error.hpp>

#include "host/channel_end.hpp"
#include "host/words.hpp"
#include "tests/support/command.hpp"

namespace weft::host {
namespace {

namespace fs = std::filesystem;
using namespace std::string_literals;
using spec::Service;
using testing::ElementsAre;
using enum spec::ServiceError;

constexpr std::uint32_t kRead = static_cast<std::uint32_t>(spec::OpenFlag::kRead);
constexpr std::uint32_t kCreate = static_cast<std::uint32_t>(spec::OpenFlag::kWrite) |
                                  static_cast<std::uint32_t>(spec::OpenFlag::kCreate);
constexpr std::uint32_t kExclusive = static_cast<std::uint32_t>(spec::OpenFlag::kExclusive);

constexpr std::int32_t failed(spec::ServiceError error) { return -static_cast<int>(error); }

class HostServices : public testing::Test {
 protected:
  Environment make_environment() {
    space.write("root/inside.txt", "inside");
    space.write("root-sibling/secret", "secret");
    space.write("root/near/lib/print.vp", "near print");
    space.write("far/LIB/PRINT.vp", "far print");
    space.write("far/VP/ADDF.vp", "0123456789");
    space.write("hidden.vp", "hidden");
    return {.arguments = {"name", "", "two words"},
            .root = root,
            .vp_files = {{"", "the program"}},
            .program_folder = root / "near",
            .system_tools = space.path() / "far"};
  }

  ServiceReply ask(const ServiceRequest& request) { return services.serve(request, 0); }
  std::int32_t ask(Service service, const std::string& payload, std::uint32_t a = 0) {
    return ask({.service = service, .a = a, .payload = payload}).result;
  }

  test::Workspace space;
  fs::path root = space.path() / "root";
  StringConsole console;
  Services services{parse_machine("mesh:3x2"), make_environment(), console};
};

TEST_F(HostServices, WritesSeeksAndReadsAFile) {
  const std::uint32_t file = ask(Service::kOpen, "new file", kCreate | kRead);
  ASSERT_EQ(file, 3U);
  EXPECT_EQ(ask(Service::kWrite, "abc\0ef"s, file), 6);
  EXPECT_EQ(ask({Service::kSeek, file, static_cast<std::uint32_t>(-4), 2}).result, 2);
  EXPECT_EQ(ask({Service::kRead, file, 100}).payload, "c\0ef"s);
  EXPECT_EQ(ask({Service::kRead, file, 100}).result, 0);
  EXPECT_THAT(to_words(ask({Service::kStatus, file}).payload), ElementsAre(6));
  EXPECT_EQ(ask({Service::kClose, file}).result, 0);
  EXPECT_EQ(ask({Service::kRead, file, 1}).result, failed(kBadHandle));
  EXPECT_EQ(space.read("root/new file"), "abc\0ef"s);
}

TEST_F(HostServices, MakesRenamesAndRemoves) {
  EXPECT_EQ(ask(Service::kMakeFolder, "sub/"), 0);
  EXPECT_EQ(ask(Service::kRename, "inside.txtsub/moved", 10), 0);
  EXPECT_EQ(ask(Service::kStatus, "sub"), static_cast<int>(spec::FileKind::kFolder));
  EXPECT_EQ(ask(Service::kRemove, "sub"), failed(kNotEmpty));
  EXPECT_EQ(ask(Service::kRemove, "sub/../sub/moved"), 0);
  EXPECT_EQ(ask(Service::kRemove, "sub"), 0);
  fs::remove_all(root / "near");  // The fixture's own tools.
  EXPECT_TRUE(fs::is_empty(root));
}

TEST_F(HostServices, GivesTheCauseOfEachFailure) {
  ASSERT_EQ(mkfifo((root / "pipe").c_str(), 0600), 0);
  EXPECT_EQ(ask(Service::kOpen, "absent", kRead), failed(kNotFound));
  EXPECT_EQ(ask(Service::kOpen, "inside.txt", kCreate | kExclusive), failed(kExists));
  EXPECT_EQ(ask(Service::kOpen, "inside.txt/below", kRead), failed(kNotFolder));
  EXPECT_EQ(ask(Service::kOpen, "inside.txt\0x"s, kRead), failed(kInvalid));
  EXPECT_EQ(ask(Service::kOpen, "inside.txt", 0), failed(kInvalid));
  EXPECT_EQ(ask(Service::kOpen, std::string(9000, 'x'), kRead), failed(kInvalid));
  EXPECT_EQ(ask(Service::kOpen, ".", kRead), failed(kIsFolder));
  EXPECT_EQ(ask(Service::kOpen, "pipe", kRead), failed(kDenied));
  EXPECT_EQ(ask(Service::kWrite, "x", ask(Service::kOpen, "inside.txt", kRead)),
            failed(kBadHandle));
  EXPECT_EQ(ask(Service::kRename, "short", 6), failed(kInvalid));
  EXPECT_EQ(ask({Service::kSeek, spec::kStandardInput}).result, failed(kNotSeekable));
  EXPECT_EQ(ask({static_cast<Service>(200)}).result, failed(kUnknownService));
}

TEST_F(HostServices, LimitsOpenFiles) {
  for (std::size_t i = 0; i < FileTable::kMaxOpenFiles; ++i) {
    ASSERT_GT(ask(Service::kOpen, "inside.txt", kRead), 0);
  }
  EXPECT_EQ(ask(Service::kOpen, "inside.txt", kRead), failed(kTooMany));
}

TEST_F(HostServices, ReachesNothingOutsideTheRoot) {
  const fs::path outside = space.path() / "root-sibling";
  fs::create_symlink(outside, root / "folder-link");
  fs::create_symlink(outside / "secret", root / "file-link");
  fs::create_symlink(outside / "new", root / "dangling-link");
  const std::uint32_t picture = ask({Service::kPictureCreate, 1, 1}).result;

  for (const std::string& path :
       {"../root-sibling/secret"s, "../root-sibling/new"s, (outside / "secret").string(),
        "folder-link/secret"s, "folder-link/new"s, "absent/../folder-link/secret"s, "file-link"s,
        "dangling-link"s, ".."s, "folder-link/.."s}) {
    EXPECT_LT(ask(Service::kOpen, path, kCreate | kRead), 0) << path;
    EXPECT_LT(ask(Service::kStatus, path), 0) << path;
    EXPECT_LT(ask(Service::kPictureSave, path, picture), 0) << path;
    EXPECT_LT(ask(Service::kMakeFolder, path), 0) << path;
  }
  EXPECT_EQ(ask(Service::kRemove, "folder-link/secret"), failed(kDenied));
  EXPECT_EQ(ask(Service::kRemove, "."), failed(kDenied));
  EXPECT_EQ(ask(Service::kRename, "inside.txt../escaped", 10), failed(kDenied));
  EXPECT_EQ(ask(Service::kRename, "folder-link/secretmine", 18), failed(kDenied));
  EXPECT_EQ(ask(Service::kRemove, "file-link"), 0);
  EXPECT_EQ(space.read("root-sibling/secret"), "secret");
  EXPECT_FALSE(fs::exists(outside / "new"));
}

TEST_F(HostServices, FollowsLinksAndAbsolutePathsWithinTheRoot) {
  fs::create_symlink("inside.txt", root / "link");
  EXPECT_GT(ask(Service::kOpen, "link", kRead), 0);
  EXPECT_GT(ask(Service::kOpen, root / "inside.txt", kRead), 0);
}

TEST_F(HostServices, ReadsTheConsoleALineAtATime) {
  console.input = "first\nsecond";
  for (const char* expected : {"firs", "t\n", "seco", "nd", ""}) {
    EXPECT_EQ(ask({Service::kRead, spec::kStandardInput, 4}).payload, expected);
  }
}

TEST_F(HostServices, DescribesArgumentsNeighboursAndTime) {
  EXPECT_EQ(ask({Service::kArguments}).result, 3);
  EXPECT_EQ(ask({Service::kArguments}).payload, "name\0\0two words\0"s);
  EXPECT_THAT(to_words(ask({Service::kNeighbours, 1}).payload),
              testing::UnorderedElementsAre(0, 2, 4));
  EXPECT_EQ(ask({Service::kNeighbours, 6}).result, failed(kInvalid));
  EXPECT_THAT(to_words(services.serve({Service::kClock}, 0x5'0000'0007).payload),
              ElementsAre(7, 5));
}

TEST_F(HostServices, LoadsToolsByNameInAnyCaseFromTheFirstFolder) {
  const auto load = [&](const std::string& name, std::uint32_t offset = 0) {
    return ask({.service = Service::kLoad, .a = offset, .b = 6, .payload = name});
  };
  EXPECT_EQ(load("").payload, "the pr");
  EXPECT_EQ(load("LIB/PRINT").payload, "near p");
  EXPECT_EQ(load("vp/addf", 7).payload, "789");
  EXPECT_EQ(load("vp/addf", 7).result, 10);
  EXPECT_EQ(load("vp/addf", 11).result, failed(kInvalid));
  for (const std::string& name : {"ABSENT"s, "../hidden"s, (space.path() / "hidden").string()}) {
    EXPECT_EQ(load(name).result, failed(kNotFound)) << name;
  }
  fs::create_symlink(space.path() / "hidden.vp", root / "near/escape.vp");
  EXPECT_EQ(load("ESCAPE").result, failed(kDenied));
}

TEST_F(HostServices, SavesAPictureAsPng) {
  const std::uint32_t picture = ask({Service::kPictureCreate, 2, 2}).result;
  const std::string pixels = to_bytes(std::vector<std::uint32_t>{0x112233, 0x445566});
  EXPECT_EQ(ask({Service::kPicturePut, picture, 1, 0, pixels}).result, 0);  // A run.
  EXPECT_EQ(ask({Service::kPicturePut, picture, 1, 1, pixels}).result, 0);  // A column.
  EXPECT_EQ(ask({Service::kPicturePut, picture, 1, 2, pixels}).result, failed(kInvalid));
  EXPECT_EQ(ask({Service::kPicturePut, picture, 2, 1, pixels}).result, failed(kInvalid));
  EXPECT_EQ(ask({Service::kPicturePut, picture, 3, 0, pixels}).result, failed(kInvalid));
  EXPECT_EQ(ask({Service::kPicturePut, picture, UINT32_MAX, 0, pixels}).result, failed(kInvalid));
  EXPECT_EQ(ask(Service::kPictureSave, "out.png", picture), 0);
  EXPECT_EQ(ask(Service::kPictureSave, "out.png", picture), failed(kBadHandle));
  EXPECT_EQ(ask({Service::kPictureCreate, 0, 1}).result, failed(kInvalid));
  EXPECT_EQ(ask({Service::kPictureCreate, 1, spec::kMaxPictureSide + 1}).result, failed(kInvalid));

  png_image image = {};
  image.version = PNG_IMAGE_VERSION;
  ASSERT_NE(png_image_begin_read_from_file(&image, (root / "out.png").c_str()), 0);
  image.format = PNG_FORMAT_RGB;
  std::vector<std::uint8_t> decoded(PNG_IMAGE_SIZE(image));
  ASSERT_NE(png_image_finish_read(&image, nullptr, decoded.data(), 0, nullptr), 0);
  EXPECT_THAT(decoded, ElementsAre(0, 0, 0, 0x11, 0x22, 0x33, 0x44, 0x55, 0x66, 0x44, 0x55, 0x66));
}

TEST(ServiceRequests, AreTakenOnlyWhenWhole) {
  std::deque<std::uint32_t> words{spec::ServiceRequest{5, Service::kWrite}.pack(), 1, 2, 3,
                                  0x64636261};
  EXPECT_FALSE(ServiceRequest::take(words));
  words.insert(words.end(), {0x65, 99});
  EXPECT_EQ(ServiceRequest::take(words).value().payload, "abcde");
  EXPECT_THAT(words, ElementsAre(99));

  words = {spec::ServiceRequest{spec::kMaxServicePayload + 1, Service::kWrite}.pack()};
  EXPECT_THROW(ServiceRequest::take(words), ProtocolError);
}

TEST(Files, WritingReplacesTheTargetOfALinkAndLeavesNothingElse) {
  const test::Workspace space;
  space.write("target", "old");
  fs::create_symlink("target", space.path() / "link");
  write_file(space.path() / "link", "new");
  EXPECT_EQ(space.read("target"), "new");
  fs::create_directory(space.path() / "folder");
  EXPECT_THROW(write_file(space.path() / "folder", "new"), InputError);
  EXPECT_EQ(std::distance(fs::directory_iterator{space.path()}, {}), 3);
}

}  // namespace
}  // namespace weft::host
