#include "widgets/skeleton/bone_commands.hpp"

#include "core/rig/bone_editing.hpp"
#include "core/rig/mirror_bones.hpp"
#include "widgets/common/text.hpp"
#include "widgets/document/document.hpp"

#include <algorithm>

namespace rigwright {
namespace {

/// For an edit that renumbers bones: `selectAfter` are found again by name.
void editSkeleton(Document& document, const QString& label, std::span<const BoneIndex> selectAfter,
                  const std::function<Result<Diagnostics>(Character&)>& change, const QString& done = {})
{
    const auto before = document.snapshot();
    Diagnostics losses;
    if (!document.edit(label, [&](Character& character) {
            return change(character).map([&](Diagnostics lost) { losses = std::move(lost); });
        }))
        return;
    std::vector<BoneIndex> selected;
    for (const BoneIndex old : selectAfter)
        if (const auto bone = findBone(document.character().skeleton, before->skeleton[old].name))
            selected.push_back(*bone);
    document.selectBones(std::move(selected));
    if (!losses.empty()) {
        document.addLosses(losses);
        document.tell(losses.size() == 1 ? sentence(losses.front())
                                         : QObject::tr("%1 See Problems for %2 more.")
                                               .arg(sentence(losses.front()), QString::number(losses.size() - 1)));
    } else if (!done.isEmpty() && document.snapshot() != before) {
        document.tell(done);
    }
}

QString labelOfFlag(bool BoneFlags::*flag, bool on)
{
    if (flag == &BoneFlags::locked)
        return on ? QObject::tr("Lock Bones") : QObject::tr("Unlock Bones");
    if (flag == &BoneFlags::hidden)
        return on ? QObject::tr("Hide Bones") : QObject::tr("Show Bones");
    return flag == &BoneFlags::attached ? QObject::tr("Set Attached to Parent") : QObject::tr("Set Lock IK");
}

} // namespace

void deleteBonesIn(Document& document, const std::vector<BoneIndex>& bones)
{
    editSkeleton(document, QObject::tr("Delete Bones"), {},
                 [&](Character& character) { return deleteBones(character, bones); });
}

void mirrorBonesIn(Document& document, const std::vector<BoneIndex>& bones)
{
    const std::size_t count = document.character().skeleton.size();
    std::size_t twins = 0;
    if (!document.edit(QObject::tr("Mirror Bones"), [&](Character& character) {
            return mirrorBones(character, bones).map([&](const auto& made) { twins = made.size(); });
        }))
        return;
    const std::size_t added = document.character().skeleton.size() - count;
    document.tell(QObject::tr("Mirrored: %1 added, %2 moved into place.").arg(added).arg(twins - added));
}

void reparentBonesIn(Document& document, const std::vector<BoneIndex>& bones, std::optional<BoneIndex> parent,
                     ClipMotion motion)
{
    const Character& now = document.character();
    QString done = parent ? QObject::tr("Moved under %1.").arg(toQt(now.skeleton[*parent].name))
                          : QObject::tr("Moved to the root.");
    if (!now.clips.empty() && motion == ClipMotion::Kept)
        done += QObject::tr(" Imported bones keep their motion in clips; drop with Shift to follow the new parent.");
    // The list may be the selection, which the edit changes.
    editSkeleton(
        document, QObject::tr("Reparent Bones"), std::vector(bones),
        [&](Character& character) { return reparentBones(character, bones, parent, motion); }, done);
}

bool renameBoneIn(Document& document, BoneIndex bone, const std::string& name)
{
    return document.edit(QObject::tr("Rename Bone"),
                         [&](Character& character) { return renameBone(character, bone, name); });
}

bool allHaveFlag(const Document& document, const std::vector<BoneIndex>& bones, bool BoneFlags::*flag)
{
    return !bones.empty() && std::ranges::all_of(bones, [&](BoneIndex bone) {
        return document.character().boneSettings[bone].flags.*flag;
    });
}

void setFlagIn(Document& document, const std::vector<BoneIndex>& bones, bool BoneFlags::*flag, bool on)
{
    document.edit(labelOfFlag(flag, on), [&](Character& character) { return setFlag(character, bones, flag, on); });
}

} // namespace rigwright
