#pragma once

#include "widgets/constraints/constraint_focus.hpp"

class QMenu;

namespace rigwright {

/// The commands of the Constraints mode, for its menu and its buttons. Each acts on what is in focus.
class ConstraintActions : public QObject {
    Q_OBJECT

public:
    ConstraintActions(ConstraintFocus& focus, QWidget* page);

    [[nodiscard]] QList<QAction*> menuActions();
    /// Its keys work only while the mode shows.
    void setActive(bool active);

    void toggleNullKey() const;
    void togglePathKey() const;

    QMenu* addMenu = nullptr; ///< One action for each type.
    QAction* remove = nullptr;
    QAction* earlier = nullptr;
    QAction* later = nullptr;
    QAction* takeOffset = nullptr;
    QAction* clearOffset = nullptr;
    QAction* addPoint = nullptr;
    QAction* removePoint = nullptr;
    QAction* addNull = nullptr;
    QAction* removeNull = nullptr;
    QAction* addLimbNulls = nullptr;
    QAction* addClip = nullptr;
    QAction* key = nullptr;

signals:
    void constraintsWanted();
    void nullsWanted();

private:
    void makeConstraintActions();
    void makeNullActions();
    void update();

    void add(ConstraintType type);
    bool editFocused(const QString& label, const std::function<Status(Character&, ConstraintIndex)>& change) const;
    void reorder(bool toLater);
    void addPathPointAfterFocus();
    void addNullAtFocus();
    void addNullsToLimbs();
    void askForClip();

    ConstraintFocus& m_focus;
    QWidget* m_page;
    bool m_active = false;
};

} // namespace rigwright
