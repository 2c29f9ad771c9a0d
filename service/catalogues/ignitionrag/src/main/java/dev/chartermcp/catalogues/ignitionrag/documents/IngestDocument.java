package dev.chartermcp.catalogues.ignitionrag.documents;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.chartermcp.api.ignitionrag.client.IngestionClient;
import dev.chartermcp.api.ignitionrag.model.IngestDocumentRequest;
import dev.chartermcp.api.ignitionrag.model.IngestFileRequest;
import dev.chartermcp.api.ignitionrag.model.Ingestion;
import dev.chartermcp.api.ignitionrag.tools.IngestDocumentInput;
import dev.chartermcp.api.ignitionrag.tools.IngestDocumentOutput;
import dev.chartermcp.api.ignitionrag.tools.IngestDocumentTool;
import dev.chartermcp.common.Digests;
import dev.chartermcp.spi.CharterFile;
import dev.chartermcp.spi.ToolContext;
import dev.chartermcp.spi.ToolException;
import dev.chartermcp.spi.contract.MediaTypes;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/** The backend has one route for text and another for files. */
public final class IngestDocument implements IngestDocumentTool {
    private static final int DIGEST_CHARS_IN_NAME = 12;

    private final DocumentMapper mapper;

    IngestDocument(DocumentMapper mapper) {
        this.mapper = mapper;
    }

    @Override
    public Mono<IngestDocumentOutput> call(IngestDocumentInput input, ToolContext context) {
        IngestionClient backend = context.backend(IngestionClient.class);
        String content = input.getContent();
        String filename = input.getFilename();
        CharterFile file = input.getFile();
        if (file != null && content == null) {
            return ingest(backend, input.getCollectionId(), nameOf(file, filename), file)
                    .map(mapper::toOutput);
        }
        if (file != null || content == null || filename == null) {
            throw refusal("Give either content and filename, or file.");
        }
        return ingest(backend, input.getCollectionId(), filename, content).map(mapper::toOutput);
    }

    private static Mono<Ingestion> ingest(IngestionClient backend, String collectionId, String name, String text) {
        return backend.ingestDocument(new IngestDocumentRequest()
                .collectionId(collectionId)
                .filename(name)
                .content(text));
    }

    private static Mono<Ingestion> ingest(IngestionClient backend, String collectionId, String name, CharterFile file) {
        if (file.bytes().length == 0) {
            throw refusal("file is empty.");
        }
        String type = file.mediaType();
        if (file.isText() && type == null) {
            return ingest(backend, collectionId, name, file.text());
        }
        // Text is sent as UTF-8, whatever the file that it came from was in.
        CharterFile sent = file.isText() && type != null
                ? file.withMediaType(MediaTypes.essenceOf(type) + "; charset=utf-8")
                : file;
        return backend.ingestFile(
                new IngestFileRequest().collectionId(collectionId).file(sent.withFilename(name)));
    }

    /** Files with no name must not share one, as each would replace the last. */
    private static String nameOf(CharterFile file, @Nullable String beside) {
        String own = file.filename();
        if (own != null && beside != null && !own.equals(beside)) {
            throw refusal("filename and file.filename differ. Give one of them.");
        }
        return Optional.ofNullable(own)
                .or(() -> Optional.ofNullable(beside))
                .orElseGet(() -> "document-"
                        + Digests.sha256(new String(file.bytes(), ISO_8859_1)).substring(0, DIGEST_CHARS_IN_NAME));
    }

    private static ToolException refusal(String message) {
        return new ToolException("INVALID_ARGUMENTS", message, "Nothing was sent. Correct it and call again.");
    }
}
