#pragma once

#include <filesystem>

namespace rigwright {

/// Says where `rigwright-importer` is, for a program that does not have it beside itself. The installed CMake package
/// does this for whatever links it. Call it before any thread reads a rig.
void setImporterFolder(const std::filesystem::path& folder);

} // namespace rigwright
