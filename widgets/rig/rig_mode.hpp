#pragma once

#include "widgets/window/workspace.hpp"

namespace rigwright {

class ViewportTool;

/// One of the Rig workspace's tasks. They take turns at its panel, which is 270 pixels wide, and at the viewport.
class RigMode : public QObject {
    Q_OBJECT

public:
    using QObject::QObject;

    /// One short word, for its button and its submenu.
    [[nodiscard]] virtual QString title() const = 0;
    [[nodiscard]] virtual QString manualPage() const = 0;
    /// The workspace takes ownership.
    [[nodiscard]] virtual QWidget* panel() const = 0;
    /// The viewport has it while the mode shows, and any drag is cancelled as the mode goes. May be null.
    [[nodiscard]] virtual ViewportTool* tool() = 0;
    /// For its submenu, which is there whichever mode is showing.
    [[nodiscard]] virtual QList<QAction*> menuActions() const = 0;
    [[nodiscard]] virtual bool showsTestPose() const { return true; }
    /// Modes start inactive. Keys that other modes use too, such as Q, W and E, must be enabled only while active.
    virtual void setActive(bool active) = 0;

signals:
    /// One of its commands needs it to be showing.
    void wanted();
};

} // namespace rigwright
