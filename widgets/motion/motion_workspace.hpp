#pragma once

#include "widgets/motion/motion_tool.hpp"
#include "widgets/window/workspace.hpp"

class QActionGroup;
class QTabWidget;

namespace rigwright {

class CrowdView;
class Recorder;
class Timeline;

/// Clips: bringing them in, editing, blending and recording them, and watching them in a crowd.
class MotionWorkspace : public Workspace {
    Q_OBJECT

public:
    MotionWorkspace(const PageContext& context, QWidget* page);

    QString title() const override { return tr("Motion"); }
    QString manualPage() const override;
    QWidget* editor() const override { return m_libraryRoom; }
    bool showsEditor() const override { return m_library->isChecked(); }
    bool showsTree() const override { return !showsEditor(); }
    QWidget* panel() const override;
    QList<QAction*> menuActions() const override { return m_actions; }
    void setActive(bool active) override;

private:
    void makeViewActions();
    void makePoseTools();
    void buildPanel();
    void showPage(int page, std::optional<int> clipPage = std::nullopt);
    /// Gives the viewport what the page in front needs.
    void dressViewport();
    void followSource();

    PageContext m_context;
    ClipActions* m_clips;
    Recorder* m_recorder;
    MotionTool m_tool;
    QAction* m_trails = nullptr;
    QAction* m_source = nullptr;
    QAction* m_library = nullptr; ///< Moves the clip list beside the viewport, where all its columns fit.
    QWidget* m_libraryRoom = nullptr;
    QActionGroup* m_poseTools;
    Timeline* m_timeline = nullptr;
    CrowdView* m_crowd;
    QTabWidget* m_pages;
    QTabWidget* m_clipPages;
    QList<QAction*> m_actions;
    Bounds m_sourceBounds;
    bool m_active = false;
    bool m_offeredFirstClip = false;
};

} // namespace rigwright
