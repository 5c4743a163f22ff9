#pragma once

#include "core/project/evaluate.hpp"

#include <QObject>
#include <QUndoStack>

#include <functional>

namespace rigwright {

/// Selecting bones selects the nodes that hold them, and selecting nodes selects their bones.
struct Selection {
    std::vector<BoneIndex> bones;
    std::vector<NodeId> nodes;
    [[nodiscard]] std::optional<BoneIndex> loneBone() const
    {
        return bones.size() == 1 ? std::optional(bones[0]) : std::nullopt;
    }
    bool operator==(const Selection&) const = default;
};

/// One open character, with its undo history and its selection. Every view reads it and asks it for edits.
class Document : public QObject {
    Q_OBJECT

public:
    using Edit = std::function<Status(Character&)>;

    /// `file` is what was opened, which is the project itself only if it is a .rigw.
    explicit Document(const Character& character, std::filesystem::path file = {}, QObject* parent = nullptr);
    ~Document() override;

    [[nodiscard]] const Character& character() const { return m_shown->character; }
    /// The present character, for work on another thread. Later edits leave it as it is.
    [[nodiscard]] std::shared_ptr<const Character> snapshot() const { return {m_shown, &character()}; }

    /// Runs `change` on a copy. If it succeeds and changes the project or its sources, that is one undo step, and they
    /// are evaluated; if it refuses, the user is told why and the character stays as it was.
    bool edit(const QString& label, const Edit& change);
    /// For a drag: shows `change` applied to the character as the drag found it, with no undo step yet.
    void preview(const Edit& change);
    void commitPreview(const QString& label);
    void abandonPreview();
    [[nodiscard]] bool isPreviewing() const { return m_beforePreview != nullptr; }
    /// False while part of the evaluation is left to `BackgroundEvaluation`.
    [[nodiscard]] bool isFinished() const { return m_shown->finished; }
    [[nodiscard]] std::size_t unmadeClips() const { return m_shown->unmadeClips; }
    /// Shows the present character as it is once evaluated further. That is no undo step. Not during a preview.
    void finish(const Character& finished);

    [[nodiscard]] QUndoStack& undoStack() { return m_undoStack; }
    [[nodiscard]] bool isModified() const { return !m_undoStack.isClean(); }
    [[nodiscard]] const std::filesystem::path& file() const { return m_file; }
    [[nodiscard]] bool hasProjectFile() const;
    [[nodiscard]] QString title() const;
    void markSaved(const std::filesystem::path& projectFile);

    [[nodiscard]] const Selection& selection() const { return m_selection; }
    void selectBones(std::vector<BoneIndex> bones);
    void selectNodes(std::vector<NodeId> nodes);
    /// The first selected node, if any.
    [[nodiscard]] const MappingNode* currentNode() const;

    [[nodiscard]] const PerBone<BoneUse>& uses() const { return m_uses; }

    /// What `validate` finds in the character as it is now.
    [[nodiscard]] const Diagnostics& problems() const { return m_shown->problems; }
    /// What opening, mapping and exporting had to say.
    [[nodiscard]] const Diagnostics& notes() const { return m_notes; }
    void addNotes(const Diagnostics& notes);
    /// Notes on what the latest edit lost. They go when it is undone, and come back when it is redone.
    void addLosses(const Diagnostics& losses);
    void clearNotes();

    void tell(const QString& text) { emit message(text, false); }
    void refuse(const Diagnostic& reason);

signals:
    /// Also sent after a refused edit, so that the control which asked for it shows the true value again.
    void changed();
    void selectionChanged();
    void problemsChanged();
    /// The title or the modified mark.
    void titleChanged();
    void message(const QString& text, bool refusal);

private:
    class Step;
    struct Moment;

    /// Swaps the notes on how the rig was read for those on how it is read now.
    void followReading(const Character& old);
    void show(Evaluated evaluated);
    void setSelection(Selection selection);

    std::shared_ptr<const Evaluated> m_shown;
    std::shared_ptr<const Evaluated> m_beforePreview;
    const Moment* m_destination = nullptr; ///< Where the undo stack is going.
    std::filesystem::path m_file;
    Selection m_selection;
    bool m_nodesLeadSelection = false;
    PerBone<BoneUse> m_uses;
    Diagnostics m_notes;
    Step* m_latestEdit = nullptr; ///< Until it is undone.
    QUndoStack m_undoStack;
};

} // namespace rigwright
