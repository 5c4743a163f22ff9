#pragma once

#include "core/io/project/fields.hpp"
#include "core/rig/skeleton_edits.hpp"

/// Part of `schema.hpp`.
namespace rigwright::project {

// clang-format off
template <> inline constexpr auto schema<BoneOrigin> = std::tuple(
    sparse("added", &BoneOrigin::added),
    field("sourceName", &BoneOrigin::sourceName));
template <> inline constexpr auto schema<BoneStep> = std::tuple(
    required("do", &BoneStep::kind),
    sparse("bone", &BoneStep::bone),
    field("parent", &BoneStep::parent),
    sparse("newName", &BoneStep::newName),
    sparse("motion", &BoneStep::motion),
    sparse("shift", &BoneStep::shift),
    field("span", &BoneStep::span),
    field("handle", &BoneStep::handle),
    field("turn", &BoneStep::turn),
    sparse("stretch", &BoneStep::stretch),
    sparse("rest", &BoneStep::rest));
template <> inline constexpr auto schema<SkeletonEdits> = std::tuple(
    field("sourceBones", &SkeletonEdits::sourceBones),
    field("steps", &SkeletonEdits::steps));

template <> inline constexpr bool onOneLine<BoneOrigin> = true;
template <> inline constexpr bool onOneLine<BoneStep> = true;
// clang-format on

} // namespace rigwright::project
