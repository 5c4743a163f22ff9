#pragma once

#include "widgets/window/workspace.hpp"

#include <functional>

namespace rigwright {

struct ActionSpec;
struct BoneSkinning;
class SkinFocus;

/// The Skin mode's commands, which its menu and its panels share. A disabled one says why in its tooltip.
class SkinActions : public QObject {
    Q_OBJECT

public:
    enum class Command {
        AddMesh,
        RelinkMesh,
        RemoveMesh,
        SkinAutomatically,
        UseCapsules,
        HasFalloff,
        BooleanCutter,
        FitCapsules,
        AddSmartskin,
        RemoveSmartskin,
        AddKey,
        ClearKey,
        RemoveKey,
    };

    SkinActions(const PageContext& context, SkinFocus& focus, QWidget* page);

    [[nodiscard]] QAction* operator[](Command command) const;
    /// In the order above, with separators.
    [[nodiscard]] const QList<QAction*>& all() const { return m_menu; }

signals:
    /// The command's panel should be shown.
    void used(rigwright::SkinActions::Command command);

private:
    /// Why the command cannot run; empty if it can.
    using Obstacle = std::function<QString()>;

    struct Entry {
        QAction* action = nullptr;
        QString tip;
        Obstacle obstacle;
    };

    QAction* add(const ActionSpec& spec, const std::function<void()>& run, Obstacle obstacle);
    void addMeshCommands();
    void addBoneCommands();
    void addSmartskinCommands();
    void chooseMeshFile(bool relink);
    void updateAll();
    [[nodiscard]] bool allSelectedHave(bool BoneSkinning::*flag) const;
    [[nodiscard]] QString needsMesh() const;
    [[nodiscard]] QString needsBones() const;

    PageContext m_context;
    SkinFocus& m_focus;
    QWidget* m_page;
    std::vector<Entry> m_entries;
    QList<QAction*> m_menu;
};

} // namespace rigwright
