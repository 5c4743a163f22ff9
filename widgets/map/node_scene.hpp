#pragma once

#include "widgets/map/palette_drag.hpp"

#include <QGraphicsScene>

#include <map>

namespace rigwright {

class Document;
class NodeItem;

/// The mapping as nodes and links. It takes drops of palette entries and of bones.
class NodeScene : public QGraphicsScene {
    Q_OBJECT

public:
    explicit NodeScene(Document& document, QObject* parent = nullptr);

    /// Items are made afresh when the mapping changes, so keep ids and not pointers.
    [[nodiscard]] NodeItem* itemOf(NodeId node) const;
    [[nodiscard]] NodeItem* nodeAt(QPointF position) const;
    [[nodiscard]] std::vector<NodeId> nodesIn(const QRectF& area) const;
    [[nodiscard]] QRectF nodeBounds() const;

    /// Shows the selected nodes this far from where the document has them, while they are dragged.
    void offsetSelection(QPointF offset);
    /// Makes a node centred on `position`, or the nodes of a template.
    void place(const PaletteEntry& entry, QPointF position);

signals:
    /// The nodes are a new set, as after a template or auto-mapping, so the view should find them.
    void replaced();

protected:
    void dragEnterEvent(QGraphicsSceneDragDropEvent* event) override;
    void dragMoveEvent(QGraphicsSceneDragDropEvent* event) override;
    void dragLeaveEvent(QGraphicsSceneDragDropEvent* event) override;
    void dropEvent(QGraphicsSceneDragDropEvent* event) override;
    void drawBackground(QPainter* painter, const QRectF& rect) override;

private:
    void rebuild();
    void showSelection();
    void lightDropSlot(std::optional<QPointF> position);

    Document& m_document;
    Mapping m_shown;
    std::map<NodeId, NodeItem*> m_items;
};

} // namespace rigwright
