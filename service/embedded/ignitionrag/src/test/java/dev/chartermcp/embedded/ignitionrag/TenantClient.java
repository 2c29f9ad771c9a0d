package dev.chartermcp.embedded.ignitionrag;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chartermcp.common.Json;
import dev.chartermcp.embedded.Ids;
import dev.chartermcp.embedded.ignitionrag.tenancy.Tenant;
import dev.chartermcp.embedded.ignitionrag.tenancy.Tenants;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Calls the backend over HTTP as the server would for one tenant. Paths follow {@code /api/internal/mcp}. A body is
 * JSON text, or anything that Jackson can write.
 */
public record TenantClient(TestBackend backend, Tenant tenant, Map<String, String> extraHeaders) {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    public Reply get(String path) {
        return send("GET", path, null);
    }

    public Reply post(String path, Object body) {
        return send("POST", path, body);
    }

    public Reply put(String path, Object body) {
        return send("PUT", path, body);
    }

    public Reply patch(String path, Object body) {
        return send("PATCH", path, body);
    }

    public Reply delete(String path) {
        return send("DELETE", path, null);
    }

    public TenantClient withHeader(String name, String value) {
        Map<String, String> headers = new HashMap<>(extraHeaders);
        headers.put(name, value);
        return new TenantClient(backend, tenant, headers);
    }

    /** Those who must not see this tenant's data: the same user id elsewhere, and a colleague with user scope. */
    public List<TenantClient> strangers() {
        return List.of(
                backend.as(new Tenant(Ids.next("org"), tenant.userId(), false)),
                backend.as(Tenant.user(tenant.organizationId(), Ids.next("user"))));
    }

    /** Returns the id of a new collection. */
    public String newCollection() {
        return post("/collections", Map.of("name", "Notes")).ok().path("id").asString();
    }

    public Reply ingest(String collectionId, String filename, String content) {
        return post("/ingest/document", Map.of("collectionId", collectionId, "filename", filename, "content", content));
    }

    public Reply upload(String collectionId, String filename, byte[] file) {
        var form = new ByteArrayOutputStream();
        form.writeBytes(("--cut\r\nContent-Disposition: form-data; name=\"collectionId\"\r\n\r\n" + collectionId
                        + "\r\n--cut\r\nContent-Disposition: form-data; name=\"file\"; filename=\"" + filename
                        + "\"\r\n\r\n")
                .getBytes(UTF_8));
        form.writeBytes(file);
        form.writeBytes("\r\n--cut--\r\n".getBytes(UTF_8));
        return withHeader("Content-Type", "multipart/form-data; boundary=cut").post("/ingest/file", form.toByteArray());
    }

    public Reply send(String method, String path, Object body) {
        var request = HttpRequest.newBuilder(backend.url().resolve("/api/internal/mcp" + path))
                .timeout(Duration.ofMinutes(2))
                .header("Authorization", "Bearer " + backend.secret())
                .header(Tenants.ORGANIZATION_HEADER, tenant.organizationId())
                .header(Tenants.USER_HEADER, tenant.userId())
                .header(Tenants.SCOPE_HEADER, tenant.scopeType())
                .method(method, BodyPublishers.noBody());
        if (body instanceof byte[] bytes) {
            request.method(method, BodyPublishers.ofByteArray(bytes));
        } else if (body != null) {
            String json = body instanceof String text ? text : Json.MAPPER.writeValueAsString(body);
            request.header("Content-Type", "application/json").method(method, BodyPublishers.ofString(json));
        }
        extraHeaders.forEach(request::setHeader);
        try {
            var response = HTTP.send(request.build(), BodyHandlers.ofString());
            return new Reply(response.statusCode(), response.body(), response.headers());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }
}
