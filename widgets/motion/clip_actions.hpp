#pragma once

#include "core/motion/repertoire.hpp"
#include "widgets/window/workspace.hpp"

#include <QPointer>

#include <map>

namespace rigwright {

struct MadeClip;
struct MotionFiles;

/// The current clip, and the commands that act on clips. The current one is the one on the stage, or else one that the
/// user has chosen and that is not there: it is still being made, or its file is missing.
class ClipActions : public QObject {
    Q_OBJECT

public:
    ClipActions(const PageContext& context, QWidget* page);

    [[nodiscard]] const PageContext& context() const { return m_context; }

    /// Empty at rest.
    [[nodiscard]] const std::string& current() const { return m_current; }
    [[nodiscard]] std::optional<ClipIndex> clip() const;
    /// Null for a clip of the source's.
    [[nodiscard]] const ClipRecipe* recipe() const;
    /// Null unless the recipe has been tried.
    [[nodiscard]] const MadeClip* made() const;

    /// Those that options and edits apply to: the current one, and any that are selected with it.
    [[nodiscard]] std::vector<std::string> selected() const;
    void select(std::vector<std::string> names);

    enum class Then { Show, Play };
    /// It goes on the stage as soon as it is there.
    void choose(const std::string& name, Then then = Then::Show);

    /// One undo step, which also makes the clips that are quick to make. The clip that it names becomes current.
    bool edit(const QString& label, const std::function<Result<std::string>(Character&)>& change,
              Then then = Then::Show);
    /// An edit of the current clip's recipe.
    bool change(const QString& label, const std::function<void(ClipRecipe&)>& change);

    /// An edit of each selected clip's recipe, as one undo step.
    bool changeSelected(const QString& label, const std::function<void(ClipRecipe&)>& change);

    /// Reads files and folders in the background. For a lone file with several clips, it asks which to take.
    void bringIn(const std::vector<std::filesystem::path>& files);

    QAction* add;
    QAction* addFolder;
    QAction* walk;
    QAction* duplicate;
    QAction* remove;
    QAction* relink;
    QAction* correctSource;
    QAction* resetSource;
    QAction* trim;
    QAction* untrim;
    QAction* cycle;
    QAction* resetContacts;

signals:
    /// Or the selection.
    void currentChanged();
    /// The user has brought in a clip, and should now see it.
    void broughtIn(std::size_t count);

private:
    void follow();
    void enableActions();
    void takeClips(const MotionFiles& motions, bool askWhich);
    void relinkCurrent();
    void openSource();
    bool changeEach(const QString& label, const std::vector<std::string>& names,
                    const std::function<void(ClipRecipe&, const std::string&)>& change);
    /// By clip.
    using Ranges = std::map<std::string, TimeRange>;
    void trimTo(const Ranges& ranges, const QString& label, bool loop);
    void findCycles();
    [[nodiscard]] Ranges playedRanges() const;
    [[nodiscard]] TimeRange playedRange() const;

    PageContext m_context;
    QWidget* m_page;
    std::string m_current;
    std::vector<std::string> m_selected;
    std::map<std::filesystem::path, QPointer<QObject>> m_sourceLinks; ///< To the tabs in which sources are corrected.
    std::optional<Then> m_awaited;                                    ///< What to do once the current clip is there.
};

} // namespace rigwright
