#pragma once

#include "widgets/map/palette_drag.hpp"

#include <QListWidget>

namespace rigwright {

class TemplateLibrary;

/// A strip of node types and templates to drag into the node editor.
class NodePalette : public QListWidget {
    Q_OBJECT

public:
    explicit NodePalette(TemplateLibrary& library, QWidget* parent = nullptr);

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override { return sizeHint(); }

signals:
    /// By double click or Enter, for those who would rather not drag.
    void chosen(const rigwright::PaletteEntry& entry);

protected:
    QStringList mimeTypes() const override;
    QMimeData* mimeData(const QList<QListWidgetItem*>& items) const override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void refill();
    [[nodiscard]] std::optional<PaletteEntry> entryOf(const QListWidgetItem* item) const;

    TemplateLibrary& m_library;
};

} // namespace rigwright
