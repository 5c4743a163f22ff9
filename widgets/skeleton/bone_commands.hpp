#pragma once

#include "core/character/bone_settings.hpp"
#include "core/rig/skeleton_edits.hpp"

/// The bone edits that the tree, the menus and the inspector all offer. Each is one undo step, tells the user what was
/// lost, and leaves the selection on the bones that it was about.
namespace rigwright {

class Document;

void deleteBonesIn(Document& document, const std::vector<BoneIndex>& bones);
void mirrorBonesIn(Document& document, const std::vector<BoneIndex>& bones);
void reparentBonesIn(Document& document, const std::vector<BoneIndex>& bones, std::optional<BoneIndex> parent,
                     ClipMotion motion);
bool renameBoneIn(Document& document, BoneIndex bone, const std::string& name);

/// False for no bones.
[[nodiscard]] bool allHaveFlag(const Document& document, const std::vector<BoneIndex>& bones, bool BoneFlags::*flag);
void setFlagIn(Document& document, const std::vector<BoneIndex>& bones, bool BoneFlags::*flag, bool on);

} // namespace rigwright
