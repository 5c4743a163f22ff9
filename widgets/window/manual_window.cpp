#include "widgets/window/manual_window.hpp"

#include <QApplication>
#include <QDir>
#include <QRegularExpression>
#include <QShortcut>
#include <QTextBlock>
#include <QTextBrowser>
#include <QTextTable>

namespace rigwright {
namespace {

class ManualBrowser : public QTextBrowser {
public:
    explicit ManualBrowser(QWidget& window) : QTextBrowser(&window)
    {
        setObjectName("manual");
        setWindowFlag(Qt::Window);
        setWindowTitle(QObject::tr("Rigwright Manual"));
        setOpenExternalLinks(true);
        resize(pictureWidth + 60, 680);
        new QShortcut(QKeySequence::Cancel, this, [this] { close(); });
        connect(this, &QTextBrowser::sourceChanged, this, [this](const QUrl& url) {
            spaceOut();
            goToHeading(url.fragment());
        });
    }

    QVariant loadResource(int type, const QUrl& name) override
    {
        QVariant loaded = QTextBrowser::loadResource(type, name);
        if (const QImage picture = QImage::fromData(loaded.toByteArray()); picture.width() > pictureWidth)
            return picture.scaledToWidth(pictureWidth, Qt::SmoothTransformation);
        return loaded;
    }

private:
    static constexpr int pictureWidth = 800;

    void spaceOut()
    {
        document()->setDocumentMargin(16);
        for (QTextFrame* frame : document()->rootFrame()->childFrames()) {
            if (auto* table = qobject_cast<QTextTable*>(frame)) {
                QTextTableFormat format = table->format();
                format.setCellPadding(4);
                format.setBorderCollapse(true);
                format.setBottomMargin(12);
                table->setFormat(format);
            }
        }
    }

    /// Qt gives Markdown's headings no anchors.
    void goToHeading(const QString& anchor)
    {
        static const QRegularExpression dropped("[^\\w -]");
        for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
            if (block.blockFormat().headingLevel() > 0 &&
                block.text().toLower().remove(dropped).replace(' ', '-') == anchor) {
                moveCursor(QTextCursor::End); // So that it comes to the top, from below.
                setTextCursor(QTextCursor(block));
            }
        }
    }
};

} // namespace

void showManual(QWidget& window, const QString& page)
{
    auto* browser = window.findChild<QTextBrowser*>("manual");
    if (browser == nullptr)
        browser = new ManualBrowser(window);
    const QDir folder(QCoreApplication::applicationDirPath() + "/../share/doc/rigwright/docs");
    browser->setSource(QUrl::fromLocalFile(QDir::cleanPath(folder.filePath(page))));
    if (!folder.exists(page))
        browser->setPlainText(QObject::tr("The manual is not at %1").arg(QDir::cleanPath(folder.path())));
    browser->show();
    browser->raise();
    browser->activateWindow();
}

} // namespace rigwright
