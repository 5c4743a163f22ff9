#pragma once

#include <QAction>
#include <QList>
#include <QObject>

#include <functional>
#include <memory>

namespace rigwright {

class BackgroundEvaluation;
class Document;
class Stage;
class Tasks;
class TemplateLibrary;
class Viewport;

/// What every character's tab shares.
struct Services {
    Tasks& tasks;
    TemplateLibrary& templates;
    std::function<Document&(std::unique_ptr<Document>)> openTab;
    QAction& pack;
    QAction& exportCrowd;
};

/// What the workspaces of one tab share.
struct PageContext {
    Services services;
    Document& document;
    BackgroundEvaluation& evaluation;
    Stage& stage;
    Viewport& viewport;
    QAction& reloadSkeleton;
};

/// The panels, commands and viewport tools of one task. The skeleton tree and the viewport are the page's own.
class Workspace : public QObject {
    Q_OBJECT

public:
    using QObject::QObject;

    /// For its tab in the toolbar.
    [[nodiscard]] virtual QString title() const = 0;
    /// The manual's page for what it is showing, such as "body.md".
    [[nodiscard]] virtual QString manualPage() const = 0;
    /// A wide editor beside the viewport, or null. The page takes ownership, as it does of the panel.
    [[nodiscard]] virtual QWidget* editor() const { return nullptr; }
    [[nodiscard]] virtual bool showsEditor() const { return editor() != nullptr; }
    [[nodiscard]] virtual bool showsTree() const { return true; }
    /// The column of settings on the right.
    [[nodiscard]] virtual QWidget* panel() const = 0;
    /// For its menu, which is there whichever workspace is showing.
    [[nodiscard]] virtual QList<QAction*> menuActions() const = 0;
    /// The time to give the viewport a tool, or to take it back.
    virtual void setActive(bool active) = 0;

signals:
    /// One of its commands needs it to be showing.
    void wanted();
    void editorToggled();
};

} // namespace rigwright
