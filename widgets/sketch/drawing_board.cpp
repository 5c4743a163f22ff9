#include "widgets/sketch/drawing_board.hpp"

#include "widgets/common/text.hpp"
#include "widgets/document/document.hpp"
#include "widgets/document/tasks.hpp"

#include <QImageReader>

namespace rigwright {
namespace {

constexpr int mostPicturePixels = 2048; ///< Along a side. More would only slow the canvas.

Result<QImage> readPicture(const std::filesystem::path& file)
{
    QImageReader reader(fromPath(file));
    reader.setAutoTransform(true);
    if (const QSize size = reader.size(); std::max(size.width(), size.height()) > mostPicturePixels)
        reader.setScaledSize(size.scaled(mostPicturePixels, mostPicturePixels, Qt::KeepAspectRatio).expandedTo({1, 1}));
    const QImage picture = reader.read();
    if (picture.isNull())
        return failure({.severity = Severity::Warning,
                        .file = file,
                        .cause = "the picture cannot be read (" + reader.errorString().toLower().toStdString() + ')'});
    return picture.convertToFormat(QImage::Format_ARGB32_Premultiplied);
}

} // namespace

DrawingBoard::DrawingBoard(Document& document, Tasks& tasks, QObject* parent)
    : QObject(parent), m_document(document), m_tasks(tasks)
{
    connect(&document, &Document::changed, this, &DrawingBoard::followDocument);
    followDocument();
    if (m_reading.spine)
        m_tool = SketchTool::Select;
}

const Sketch& DrawingBoard::drawing() const
{
    return *m_document.character().sketch;
}

bool DrawingBoard::edit(const QString& label, const Edit& change)
{
    Diagnostics losses;
    const bool done = m_document.edit(label, [&](Character& character) {
        return editSketch(character, change).map([&](const Diagnostics& lost) { losses = lost; });
    });
    if (done)
        m_document.addLosses(losses);
    return done;
}

void DrawingBoard::preview(const Edit& change)
{
    m_document.preview([&](Character& character) { return editSketch(character, change).map([](const auto&) {}); });
}

void DrawingBoard::setTool(SketchTool tool)
{
    m_tool = tool;
    m_redrawing = false;
    emit changed();
}

void DrawingBoard::select(std::optional<Pick> pick)
{
    m_selected = pick;
    m_redrawing = false;
    emit changed();
}

void DrawingBoard::setRedrawing(bool redrawing)
{
    m_redrawing = redrawing && m_selected.has_value();
    emit changed();
}

void DrawingBoard::layPicture(const std::filesystem::path& file)
{
    m_tasks.run(
        tr("Reading %1").arg(fromPath(file.filename())), this, [file](const Progress&) { return readPicture(file); },
        [this, file](const Result<QImage>& read) {
            if (!read) {
                m_document.refuse(read.error());
                return;
            }
            m_pictureFile = file;
            m_picture = *read;
            // As tall as a person, unless it would then be much wider than one is tall.
            const double height = std::clamp(2.4 * m_picture.height() / m_picture.width(), 0.1, 2.0);
            edit(tr("Lay Picture"), [&](Sketch& edited) {
                edited.picture = edited.picture.value_or(TracingPicture{.centre = {0, height / 2}, .height = height});
                edited.picture->file = file;
                return Status();
            });
            emit changed();
        });
}

void DrawingBoard::followDocument()
{
    m_reading = sketch::read(drawing());
    const Stroke* stroke = m_selected ? sketch::findStroke(drawing(), m_selected->stroke) : nullptr;
    if (stroke == nullptr || lineOf(*stroke, m_selected->view).empty()) {
        m_selected.reset();
        m_redrawing = false;
    }
    if (!drawing().picture && m_tool == SketchTool::Picture)
        m_tool = SketchTool::Select;

    if (const auto file = drawing().picture.value_or(TracingPicture()).file; file != m_pictureFile) {
        m_pictureFile = file;
        m_picture = {};
        const auto show = [this, file](const Result<QImage>& read) {
            if (!read)
                m_document.addNotes({read.error()});
            else if (file == m_pictureFile)
                m_picture = *read;
            emit changed();
        };
        if (!file.empty())
            m_tasks.run(
                tr("Reading %1").arg(fromPath(file.filename())), this,
                [file](const Progress&) { return readPicture(file); }, show);
    }
    emit changed();
}

} // namespace rigwright
