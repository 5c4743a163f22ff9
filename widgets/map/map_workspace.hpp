#pragma once

#include "widgets/window/workspace.hpp"

class QTabWidget;

namespace rigwright {

class ChainPicker;
class MappingActions;

/// The node editor with its palette, beside the inspector, the skeleton options and auto-mapping.
class MapWorkspace : public Workspace {
    Q_OBJECT

public:
    MapWorkspace(const PageContext& context, QWidget* page);

    QString title() const override { return tr("Map"); }
    QString manualPage() const override { return "mapping.md"; }
    QWidget* editor() const override { return m_editor; }
    QWidget* panel() const override;
    QList<QAction*> menuActions() const override;
    void setActive(bool active) override;

private:
    void buildEditor(const PageContext& context);
    void buildPanel(const PageContext& context);

    MappingActions* m_actions;
    ChainPicker* m_picker;
    QWidget* m_editor;
    QTabWidget* m_tabs;
    QAction* m_check = nullptr;
};

} // namespace rigwright
