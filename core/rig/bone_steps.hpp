#pragma once

#include "core/character/renumber.hpp"
#include "core/rig/skeleton_edits.hpp"

/// Taking the steps that `SkeletonEdits` records. An edit and its replay run the same code, so a project opens as it
/// was saved.
namespace rigwright {

/// Takes the step in the character's rest pose and records it. A refusal changes nothing.
/// Returns a warning for each of the user's decisions that was lost.
[[nodiscard]] Result<Diagnostics> takeStep(Character& character, BoneStep step);

/// `fresh`, straight from its file, after the steps. One that no longer makes sense, as when its bone is gone, is left
/// out. If the file already has the bones that the steps gave `edited`, being an export of it, none is taken.
[[nodiscard]] Character replaySteps(const Character& fresh, std::span<const BoneStep> steps, const Skeleton& edited);

/// For `checkIntegrity`.
[[nodiscard]] Status checkSkeletonEdits(const Character& character);

} // namespace rigwright
