package dev.chartermcp.boot.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chartermcp.common.Json;
import dev.chartermcp.core.auth.DevKey;
import dev.chartermcp.core.catalogue.Catalogues;
import dev.chartermcp.core.catalogue.SourceStatus;
import dev.chartermcp.core.limits.OpenStreams;
import dev.chartermcp.core.request.IncomingRequest;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.http.MediaType;
import org.springframework.web.reactive.function.server.ServerResponse;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Tells an open console what is served and how its source stands, at once and after each change, as lines of JSON. */
final class LiveState {
    /** {@code report} is absent for catalogues that were built in. */
    private record State(List<Entry> catalogues, SourceStatus.@Nullable Report report) {}

    private record Entry(String name, String title) {}

    private final Catalogues catalogues;
    private final @Nullable SourceStatus source;
    private final OpenStreams streams;

    LiveState(Catalogues catalogues, ObjectProvider<SourceStatus> source, OpenStreams streams) {
        this.catalogues = catalogues;
        this.source = source.getIfAvailable();
        this.streams = streams;
    }

    Mono<ServerResponse> follow(IncomingRequest incoming) {
        Flux<Optional<SourceStatus.Report>> reports = source == null
                ? Flux.just(Optional.<SourceStatus.Report>empty()).concatWith(Flux.never())
                : source.reports().map(Optional::of);
        Flux<String> changes =
                catalogues.changes().orElse(Flux.empty()).onBackpressureLatest().startWith("");
        Flux<byte[]> lines = Flux.combineLatest(reports.onBackpressureLatest(), changes, (report, changed) -> report)
                .onBackpressureLatest()
                .publishOn(incoming.eventLoop(), 1)
                .map(report -> (Json.MAPPER.writeValueAsString(new State(served(), report.orElse(null))) + "\n")
                        .getBytes(UTF_8));
        return ServerResponse.ok()
                .contentType(MediaType.APPLICATION_NDJSON)
                .body(streams.hold(DevKey.caller(catalogues.first()), lines), byte[].class);
    }

    private List<Entry> served() {
        return catalogues.all().stream()
                .map(one -> new Entry(one.name(), one.contract().title()))
                .toList();
    }
}
