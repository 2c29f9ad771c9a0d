package dev.chartermcp.embedded.ignitionrag.ingestion;

import static java.util.Objects.requireNonNullElse;

import dev.chartermcp.embedded.ApiException;
import dev.chartermcp.embedded.Bodies;
import dev.chartermcp.embedded.ignitionrag.extraction.Refusals;
import org.springframework.core.io.buffer.DataBufferLimitException;
import org.springframework.core.io.buffer.DataBufferUtils;
import org.springframework.http.HttpHeaders;
import org.springframework.http.codec.multipart.FilePart;
import org.springframework.http.codec.multipart.FormFieldPart;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

/** The form that carries a file. */
@SuppressWarnings("ArrayRecordComponent") // Uploads are never compared.
record Upload(String collectionId, String filename, String contentType, byte[] bytes) {
    static Mono<Upload> of(ServerWebExchange exchange) {
        return exchange.getMultipartData().flatMap(form -> {
            if (!(form.getFirst("collectionId") instanceof FormFieldPart collection)
                    || !(form.getFirst("file") instanceof FilePart file)) {
                throw ApiException.invalid("Send a multipart form with a collectionId and a named file.");
            }
            // Senders escape what would end the name or make a path of it.
            String name =
                    file.filename().replace("%22", "\"").replace("%2F", "/").replace("%5C", "\\");
            String type = requireNonNullElse(file.headers().getFirst(HttpHeaders.CONTENT_TYPE), "");
            return DataBufferUtils.join(file.content(), Refusals.MAX_FILE_BYTES)
                    .onErrorMap(
                            DataBufferLimitException.class,
                            over -> Refusals.tooLarge("has more than " + Refusals.MAX_FILE_BYTES + " bytes"))
                    .map(Bodies::drain)
                    .defaultIfEmpty(new byte[0])
                    .map(bytes -> new Upload(collection.value(), name.strip(), type, bytes));
        });
    }
}
