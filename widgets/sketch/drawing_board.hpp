#pragma once

#include "core/sketch/sketch_edits.hpp"

#include <QImage>
#include <QObject>

namespace rigwright {

class Document;
class Tasks;

enum class SketchTool { Select, Spine, FlatBone, Limb, Picture };

/// What the views of one sketch share, and their one way to edit it. What is chosen here is neither saved nor undone.
class DrawingBoard : public QObject {
    Q_OBJECT

public:
    using Edit = std::function<Status(Sketch&)>;

    /// A stroke as one of the two views shows it.
    struct Pick {
        StrokeId stroke{};
        sketch::View view = sketch::View::Main;
        bool operator==(const Pick&) const = default;
    };

    DrawingBoard(Document& document, Tasks& tasks, QObject* parent = nullptr);

    [[nodiscard]] Document& document() const { return m_document; }
    [[nodiscard]] const Sketch& drawing() const;
    [[nodiscard]] const sketch::Reading& reading() const { return m_reading; }

    /// As `Document`'s own, and a sketched character is rebuilt.
    bool edit(const QString& label, const Edit& change);
    void preview(const Edit& change);

    [[nodiscard]] SketchTool tool() const { return m_tool; }
    void setTool(SketchTool tool);
    [[nodiscard]] const std::optional<Pick>& selected() const { return m_selected; }
    void select(std::optional<Pick> pick);
    /// Whether the next line that is drawn replaces the selected stroke's.
    [[nodiscard]] bool isRedrawing() const { return m_redrawing; }
    void setRedrawing(bool redrawing);

    /// Null while it loads, or if it cannot be read.
    [[nodiscard]] const QImage& picture() const { return m_picture; }
    /// Reads it in the background, and then lays it under the strokes or says why not.
    void layPicture(const std::filesystem::path& file);

signals:
    void changed();

private:
    void followDocument();

    Document& m_document;
    Tasks& m_tasks;
    sketch::Reading m_reading;
    SketchTool m_tool = SketchTool::Spine;
    std::optional<Pick> m_selected;
    bool m_redrawing = false;
    std::filesystem::path m_pictureFile;
    QImage m_picture;
};

} // namespace rigwright
