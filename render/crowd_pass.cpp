#include "render/crowd_pass.hpp"

#include "core/crowd/crowd.hpp"
#include "render/shader.hpp"

#include <QOpenGLVertexArrayObject>

#include <algorithm>

namespace rigwright {
namespace {

/// The most that OpenGL 3.3 promises a buffer texture can hold.
constexpr std::size_t texelsPerDraw = 65'536;

} // namespace

void CrowdBatch::add(const Colour& colour, std::span<const CrowdJoint> joints)
{
    m_texels.push_back({colour.red, colour.green, colour.blue, 1});
    for (const BoneIndex bone : m_proxy->bones) {
        const CrowdJoint& joint = joints[toSize(bone)];
        m_texels.push_back(joint.turn);
        m_texels.push_back({joint.position[0], joint.position[1], joint.position[2], joint.scale});
    }
    ++m_count;
}

void CrowdBatch::add(const Vec3& position, const Quat& turn, double scale)
{
    const Quatf q = turn.cast<float>();
    const Vec3f at = position.cast<float>();
    m_texels.push_back({});
    m_texels.push_back({q.x(), q.y(), q.z(), q.w()});
    m_texels.push_back({at.x(), at.y(), at.z(), static_cast<float>(scale)});
    ++m_count;
}

struct CrowdPass::GpuProxy {
    QOpenGLVertexArrayObject layout;
    QOpenGLBuffer vertices;
    QOpenGLBuffer indices{QOpenGLBuffer::IndexBuffer};
};

CrowdPass::CrowdPass()
{
    m_usable = initializeOpenGLFunctions() && buildProgram(m_program, {"crowd.vert", "crowd.frag"});
    m_members.create();
    m_members.setUsagePattern(QOpenGLBuffer::StreamDraw);
    m_memberView.create();
}

CrowdPass::~CrowdPass() = default;

CrowdPass::GpuProxy& CrowdPass::upload(const std::shared_ptr<const CrowdProxy>& proxy)
{
    std::erase_if(m_proxies, [](const auto& entry) { return entry.first.use_count() == 1; });
    std::unique_ptr<GpuProxy>& gpu = m_proxies[proxy];
    if (gpu)
        return *gpu;
    gpu = std::make_unique<GpuProxy>();
    const QOpenGLVertexArrayObject::Binder bound(&gpu->layout);
    gpu->indices.create();
    gpu->indices.bind();
    gpu->indices.allocate(proxy->indices.data(), static_cast<int>(std::span(proxy->indices).size_bytes()));
    gpu->vertices.create();
    gpu->vertices.bind();
    gpu->vertices.allocate(proxy->vertices.data(), static_cast<int>(std::span(proxy->vertices).size_bytes()));
    int attribute = 0;
    int offset = 0;
    for (const int floats : {3, 3, 4, 1}) {
        m_program.setAttributeBuffer(attribute, GL_FLOAT, offset, floats, sizeof(CrowdProxy::Vertex));
        m_program.enableAttributeArray(attribute++);
        offset += floats * static_cast<int>(sizeof(float));
    }
    return *gpu;
}

void CrowdPass::draw(const CrowdBatch& batch, const Camera& camera)
{
    if (!m_usable || batch.count() == 0 || batch.proxy()->indices.empty())
        return;
    bindWithCamera(m_program, camera);
    const QOpenGLVertexArrayObject::Binder bound(&upload(batch.proxy()).layout);
    const std::size_t texelsPerMember = batch.texels().size() / batch.count();
    m_program.setUniformValue("texelsPerMember", static_cast<int>(texelsPerMember));
    m_memberView.bind(0);
    m_members.bind();
    const std::size_t membersPerDraw = std::max<std::size_t>(texelsPerDraw / texelsPerMember, 1);
    for (std::size_t first = 0; first < batch.count(); first += membersPerDraw) {
        const std::size_t count = std::min(membersPerDraw, batch.count() - first);
        const auto texels = batch.texels().subspan(first * texelsPerMember, count * texelsPerMember);
        m_members.allocate(texels.data(), static_cast<int>(texels.size_bytes()));
        glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32F, m_members.bufferId());
        glDrawElementsInstanced(GL_TRIANGLES, static_cast<GLsizei>(batch.proxy()->indices.size()), GL_UNSIGNED_INT,
                                nullptr, static_cast<GLsizei>(count));
    }
}

} // namespace rigwright
