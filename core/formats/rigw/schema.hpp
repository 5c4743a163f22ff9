#pragma once

#include "core/character/schema.hpp"
#include "core/constraints/schema.hpp"
#include "core/crowd/schema.hpp"
#include "core/hanim/schema.hpp"
#include "core/motion/schema.hpp"
#include "core/rig/schema.hpp"
#include "core/sketch/schema.hpp"
#include "core/skin/schema.hpp"

namespace rigwright::saved {

// clang-format off
// Bones come before all that names them.
template <> inline constexpr auto schema<Project> = std::tuple(
    field("name", &Project::name),
    field("source", &Project::source),
    required("bones", &Project::skeleton),
    field("options", &Project::options),
    field("rest", &Project::rest),
    sparse("restClips", &Project::awaitedClips),
    required("space", &Project::space),
    field("detection", &Project::detection),
    field("mapping", &Project::mapping),
    field("boneSettings", &Project::boneSettings),
    sparse("body", &Project::body),
    sparse("skeletonEdits", &Project::skeletonEdits),
    sparse("constraints", &Project::constraints),
    sparse("skin", &Project::skin),
    sparse("repertoire", &Project::repertoire),
    sparse("crowd", &Project::crowd),
    sparse("sketch", &Project::sketch),
    sparse("hanim", &Project::hanim),
    sparse("upgrade", &Project::upgrade),
    sparse("carriedGcha", &Project::carriedGcha),
    unstored(&Project::unknownMembers)); // Each goes back where it was.
// clang-format on

inline constexpr std::string_view formatName = "Rigwright project";
inline constexpr std::uint32_t projectVersion = 2;

} // namespace rigwright::saved
