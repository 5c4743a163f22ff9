#include "widgets/window/view_picture.hpp"

#include "core/formats/common/file_set.hpp"
#include "core/formats/common/files.hpp"
#include "core/io/character_files.hpp"
#include "widgets/common/controls.hpp"
#include "widgets/common/text.hpp"
#include "widgets/document/document.hpp"
#include "widgets/viewport/scene_view.hpp"
#include "widgets/viewport/viewport.hpp"
#include "widgets/window/character_page.hpp"
#include "widgets/window/file_dialogs.hpp"

#include <QBuffer>
#include <QDir>

namespace rigwright {

void saveViewPicture(CharacterPage& page)
{
    Document& document = page.document();
    auto* view = page.viewport().findChild<SceneView*>();
    if (!view) {
        document.refuse({.cause = "there is no 3D view on this display"});
        return;
    }
    // Taken first, since a clip goes on playing behind the dialog. The view's alpha is left over from blending.
    auto* crowd = page.viewport().findChild<QWidget*>("crowdView");
    const QImage picture =
        (crowd->isVisible() ? crowd->grab().toImage() : view->grabFramebuffer()).convertToFormat(QImage::Format_RGB32);
    const auto file =
        chooseFileToWrite(&page, QObject::tr("Save View as Picture"), QObject::tr("PNG picture"),
                          toPath(QDir::homePath()) / toPath(document.title()).filename().replace_extension(".png"));
    if (!file)
        return;
    QBuffer bytes;
    picture.save(&bytes, "PNG");
    FileSet linked; // Such as its textures, and the picture that a sketch traces.
    linked.add(filesOf(document.character()));
    const Status written = checkSpares(*file, linked).and_then([&] {
        return writeFileAtomically(*file, std::string_view(bytes.data().constData(), bytes.size()));
    });
    if (written)
        document.tell(QObject::tr("Saved %1.").arg(fromPath(file->filename())));
    else
        ask(&page, {.text = QObject::tr("The picture was not saved."), .detail = toQt(describe(written.error()))});
}

} // namespace rigwright
