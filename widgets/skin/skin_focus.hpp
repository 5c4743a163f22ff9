#pragma once

#include <QObject>

#include <optional>
#include <string>

namespace rigwright {

class Document;

/// The mesh and the smartskin that the Skin mode is working on. Like the selection, it is neither saved nor undone.
class SkinFocus : public QObject {
    Q_OBJECT

public:
    explicit SkinFocus(const Document& document, QObject* parent = nullptr) : QObject(parent), m_document(document) {}

    /// The character's meshes, and then those that there is work for but that are missing.
    [[nodiscard]] std::vector<std::string> meshNames() const;
    /// The first, if the chosen one is gone. Unset only if there is none.
    [[nodiscard]] std::optional<std::string> mesh() const;
    void setMesh(std::string mesh);

    /// The last, if the chosen one is gone. Unset only if there is none.
    [[nodiscard]] std::optional<std::size_t> smartskin() const;
    void setSmartskin(std::size_t smartskin);

signals:
    void changed();

private:
    const Document& m_document;
    std::string m_mesh;
    std::size_t m_smartskin = 0;
};

} // namespace rigwright
