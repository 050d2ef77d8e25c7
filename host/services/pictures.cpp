// Pictures in memory, and their encoding by libpng.
#include "host/services/pictures.hpp"

#include <png.h>

#include <algorithm>
#include <string>
#include <weft/spec/error.hpp>

#include "host/files.hpp"
#include "host/services/failure.hpp"

namespace weft::host {
namespace {

using spec::ServiceError;

constexpr std::size_t kSentPixelBytes = 4;
constexpr std::size_t kStoredPixelBytes = 3;

}  // namespace

Pictures::Handle Pictures::create(std::uint32_t width, std::uint32_t height) {
  if (std::min(width, height) == 0 || std::max(width, height) > spec::kMaxPictureSide) {
    throw ServiceFailure{ServiceError::kInvalid};
  }
  if (pictures_.size() == kMaxPictures) throw ServiceFailure{ServiceError::kTooMany};
  Handle handle = 0;
  while (pictures_.contains(handle)) ++handle;
  pictures_[handle] = {width, height,
                       std::vector<std::uint8_t>(kStoredPixelBytes * width * height)};
  return handle;
}

void Pictures::put(Handle handle, std::uint32_t first, std::uint32_t columns,
                   std::string_view pixels) {
  Picture& picture = find(handle);
  const std::size_t width = picture.width;
  const std::size_t count = pixels.size() / kSentPixelBytes;
  const auto place = [&](std::size_t i) {
    return first + (columns == 0 ? i : i / columns * width + i % columns);
  };
  if (pixels.size() % kSentPixelBytes != 0 || first % width + columns > width ||
      (count > 0 && place(count - 1) >= width * picture.height)) {
    throw ServiceFailure{ServiceError::kInvalid};
  }
  for (std::size_t i = 0; i < count; ++i) {
    std::copy_n(&pixels[i * kSentPixelBytes], kStoredPixelBytes,
                &picture.blue_green_red[place(i) * kStoredPixelBytes]);
  }
}

void Pictures::save(Handle handle, const std::filesystem::path& path) {
  const Picture& picture = find(handle);
  std::error_code absent;
  if (is_directory(path, absent)) throw ServiceFailure{ServiceError::kIsFolder};
  if (is_other(path, absent)) throw ServiceFailure{ServiceError::kDenied};

  png_image image = {};
  image.version = PNG_IMAGE_VERSION;
  image.width = picture.width;
  image.height = picture.height;
  image.format = PNG_FORMAT_BGR;
  png_alloc_size_t bytes = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::string encoded(bytes, '\0');
  if (png_image_write_to_memory(&image, encoded.data(), &bytes, 0, picture.blue_green_red.data(), 0,
                                nullptr) == 0) {
    throw ServiceFailure{ServiceError::kIo};
  }
  encoded.resize(bytes);
  try {
    write_file(path, encoded);
  } catch (const InputError&) {
    throw ServiceFailure{ServiceError::kIo};
  }
  pictures_.erase(handle);
}

Pictures::Picture& Pictures::find(Handle handle) {
  const auto found = pictures_.find(handle);
  if (found == pictures_.end()) throw ServiceFailure{ServiceError::kBadHandle};
  return found->second;
}

}  // namespace weft::host
