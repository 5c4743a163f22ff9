#pragma once

#include "core/base/ids.hpp"

#include <QMimeData>

#include <vector>

namespace rigwright {

class Document;

/// Bones being dragged. Indices mean nothing to another character, so the drag knows whose they are.
class BoneDrag : public QMimeData {
    Q_OBJECT

public:
    static constexpr auto mimeType = "application/x-rigwright-bones";

    BoneDrag(const Document& document, std::vector<BoneIndex> bones) : m_document(&document), m_bones(std::move(bones))
    {
        setData(mimeType, {});
    }

    /// Empty unless `data` holds bones of this document.
    [[nodiscard]] static std::vector<BoneIndex> bonesIn(const QMimeData* data, const Document& document)
    {
        const auto* drag = qobject_cast<const BoneDrag*>(data);
        return drag && drag->m_document == &document ? drag->m_bones : std::vector<BoneIndex>();
    }

private:
    const Document* m_document;
    std::vector<BoneIndex> m_bones;
};

} // namespace rigwright
