#pragma once

#include "core/character/skeleton.hpp"

class QComboBox;
class QString;

namespace rigwright {

/// Makes `box` list `none` and then every bone, and shows `bone`. It is refilled only when the names have changed.
void showBone(QComboBox& box, const Skeleton& skeleton, std::optional<BoneIndex> bone, const QString& none);
[[nodiscard]] std::optional<BoneIndex> chosenBone(const QComboBox& box);

} // namespace rigwright
