#include "widgets/skeleton/bone_combo.hpp"

#include "widgets/common/text.hpp"

#include <QComboBox>

namespace rigwright {

void showBone(QComboBox& box, const Skeleton& skeleton, std::optional<BoneIndex> bone, const QString& none)
{
    QStringList names{none};
    for (const Bone& each : skeleton)
        names << toQt(each.name);
    if (box.property("names").toStringList() != names) {
        box.setProperty("names", names);
        box.clear();
        box.addItems(names);
    }
    box.setCurrentIndex(bone ? static_cast<int>(*bone) + 1 : 0);
}

std::optional<BoneIndex> chosenBone(const QComboBox& box)
{
    return box.currentIndex() > 0 ? std::optional(static_cast<BoneIndex>(box.currentIndex() - 1)) : std::nullopt;
}

} // namespace rigwright
