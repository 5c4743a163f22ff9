#pragma once

#include "core/base/ids.hpp"

#include <QPoint>

class QMenu;
class QWidget;

namespace rigwright {

class Document;

/// Adds an item for each thing that a bone can be pinned as, with its present pin ticked.
void addPinActions(QMenu& menu, Document& document, BoneIndex bone);

/// What a right click on a bone offers, in the tree and the viewport alike.
void showBoneMenu(Document& document, BoneIndex bone, QWidget* parent, QPoint globalPosition);

} // namespace rigwright
