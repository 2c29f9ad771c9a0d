package dev.chartermcp.serve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.chartermcp.codegen.choice.Choice;
import dev.chartermcp.codegen.diagnostics.Progress;
import dev.chartermcp.codegen.scaffold.CatalogueImport;
import dev.chartermcp.common.Json;
import dev.chartermcp.core.auth.ServerKeys;
import dev.chartermcp.core.catalogue.Catalogues;
import dev.chartermcp.core.catalogue.ServedCatalogue;
import dev.chartermcp.core.catalogue.SourceStatus;
import dev.chartermcp.spi.Scope;
import dev.chartermcp.testing.FakeBackend;
import dev.chartermcp.testing.ModernClient;
import dev.chartermcp.testing.TestClient;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.lang.ref.WeakReference;
import java.net.SocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Sinks;
import tools.jackson.databind.node.ObjectNode;

class ReloadTest {
    private static final String ORDER = "{\"id\":\"o1\"}";

    @TempDir
    Path folder;

    @TempDir
    Path data;

    private final FakeBackend backend = new FakeBackend();

    @AfterEach
    void close() {
        backend.close();
    }

    @Test
    void aDescriptionIsFollowedHoweverItIsSaved() throws IOException {
        Path file = Files.writeString(folder.resolve("shop.yaml"), Shop.describing("First"));
        try (var served = serve(file)) {
            Files.writeString(file, Shop.describing("Other"));
            awaitDescription(served, "Other.");

            Files.move(
                    Files.writeString(folder.resolve("draft"), Shop.describing("Moved")),
                    file,
                    StandardCopyOption.ATOMIC_MOVE);
            awaitDescription(served, "Moved.");

            Files.delete(file);
            await().until(() -> !problemsOf(served).isEmpty());
            assertThat(descriptionOf(served)).isEqualTo("Moved.");
            Files.createSymbolicLink(
                    file,
                    Files.writeString(folder.resolve("v2.yaml"), Shop.describing("Linked", "http://127.0.0.1:9")));
            awaitDescription(served, "Linked.");

            served.client().call("get_order", ORDER).result();
            assertThat(backend.calls()).as("the backend is still the first").hasSize(1);
            assertThat(new ModernClient(served.client(), "{}")
                            .send("tools/list", "{}")
                            .at("/result/ttlMs")
                            .asInt(-1))
                    .isZero();
        }
    }

    @Test
    void aBadChangeLeavesTheLastGoodVersionServing() throws IOException {
        Path shop = imported();
        Path tool = shop.resolve("tools/get_order.json");
        String good = Files.readString(tool);
        try (var served = serve(shop, "SHOP_TOKEN=secret-of-the-shop", "OTHER_URL=http://127.0.0.1:9")) {
            Files.writeString(tool, good.replace("First.", "Broken.").replace("\"getOrder\"", "\"getOrdre\""));
            await().until(() -> !served.said.isEmpty());
            assertThat(served.said.get(0)).contains("get_order.json:", "getOrdre", "last good version");
            assertThat(problemsOf(served))
                    .anySatisfy(problem -> assertThat(problem.place()).contains("get_order.json:"));
            assertThat(descriptionOf(served)).isEqualTo("First.");

            // As Vim, Emacs and the JetBrains editors leave them.
            for (String leftover : List.of(
                    ".get_order.json.swp", "get_order.json~", "#get_order.json#", "get_order.json___jb_old___")) {
                Files.writeString(tool.resolveSibling(leftover), good);
            }
            Files.writeString(tool, good.replace("First.", "Mended."));
            awaitDescription(served, "Mended.");
            await().until(() -> problemsOf(served).isEmpty());

            Path manifest = shop.resolve("catalogue.yaml");
            Files.writeString(
                    manifest,
                    Files.readString(manifest).replace("\nbackend:\n", "\nbackend:\n  urlSetting: OTHER_URL\n"));
            await().untilAsserted(
                            () -> assertThat(served.said).last().asString().contains("takes a restart"));
            served.client().call("get_order", ORDER).result();
            assertThat(backend.calls()).hasSize(1);
        }
    }

    @Test
    void aCallFinishesOnTheVersionThatItBeganWith() throws IOException {
        Path shop = imported();
        var release = Sinks.<Void>empty();
        backend.answers((request, response) ->
                release.asMono().then(FakeBackend.reply(200, ORDER).answer(request, response)));
        try (var served = serve(shop)) {
            var begun = served.client().callLater("get_order", ORDER).toFuture();
            await().until(() -> backend.calls().size() == 1);

            Path tool = shop.resolve("tools/get_order.json");
            ObjectNode edited = Json.MAPPER.readTree(tool).asObject();
            edited.withObjectProperty("backend").put("wrap", "order");
            edited.putObject("outputSchema")
                    .put("type", "object")
                    .putObject("properties")
                    .putObject("order")
                    .put("type", "object");
            Files.writeString(tool, edited.toString());
            await().untilAsserted(
                            () -> assertThat(served.said).last().asString().startsWith("Reloaded shop"));
            release.tryEmitEmpty().orThrow();

            assertThat(begun.join().result()).hasToString(ORDER);
            assertThat(served.client().call("get_order", ORDER).result()).hasToString("{\"order\":" + ORDER + "}");
        }
    }

    @Test
    void aHundredReloadsUnderLoadFailNoCallAndLeaveNothingBehind() throws IOException {
        Path shop = imported();
        Path tool = shop.resolve("tools/get_order.json");
        String text = Files.readString(tool);
        Set<SocketAddress> connections = ConcurrentHashMap.newKeySet();
        backend.answers((request, response) -> FakeBackend.reply(200, ORDER)
                .answer(
                        request,
                        response.withConnection(connection ->
                                connections.add(connection.channel().remoteAddress()))));
        try (var served = serve(shop, "NODE_ENV=production", "SHOP_ACT_AS=service")) {
            String key = served.server
                    .bean(ServerKeys.class)
                    .create("shop", "ann", Scope.ALL)
                    .block();
            TestClient client = TestClient.of(served.server.port()).as(key);
            var loading = new AtomicBoolean(true);
            var answers = Flux.range(0, 4)
                    .flatMap(caller -> client.callLater("get_order", ORDER).repeat(loading::get))
                    .collectList()
                    .toFuture();
            await().until(() -> !backend.calls().isEmpty());
            List<WeakReference<Object>> versions = new ArrayList<>();

            for (int version = 0; version < 100; version++) {
                Files.writeString(tool, text.replace("First.", "Version " + version + "."));
                served.source.reload();
                ServedCatalogue current = served.server.bean(Catalogues.class).first();
                Stream.of(current, current.contract(), current.backend())
                        .forEach(part -> versions.add(new WeakReference<>(part)));
            }
            loading.set(false);

            assertThat(served.said).hasSize(100).allMatch(line -> line.startsWith("Reloaded shop"));
            assertThat(answers.join())
                    .hasSizeGreaterThan(20)
                    .allSatisfy(answer -> assertThat(answer.result()).hasToString(ORDER));
            assertThat(client.tools().get(0).path("description").asString()).isEqualTo("Version 99.");
            // Each loop has its own, and closes those that are idle for long, but a reload opens none.
            assertThat(connections).hasSizeLessThan(4 * Runtime.getRuntime().availableProcessors() + 40);
            await().untilAsserted(() -> {
                System.gc();
                assertThat(versions.stream()
                                .filter(version -> version.get() != null)
                                .count())
                        .as("parts of versions")
                        .isEqualTo(3);
            });
        }
    }

    private ServedSource serve(Path source, String... settings) throws IOException {
        return new ServedSource(new SourceServer.Options(source.toString(), null, backend.url()), data, settings);
    }

    private Path imported() throws IOException {
        Path file = Files.writeString(folder.resolve("shop.yaml"), Shop.describing("First"));
        return new CatalogueImport(file.toString(), "shop", folder, Choice.ALL)
                .run(new PrintWriter(Writer.nullWriter()), Progress.NONE)
                .orElseThrow()
                .folder();
    }

    private static List<SourceStatus.Problem> problemsOf(ServedSource served) {
        return served.server.bean(SourceStatus.class).reports().blockFirst().problems();
    }

    private static String descriptionOf(ServedSource served) {
        return served.client().tools().get(0).path("description").asString();
    }

    private static void awaitDescription(ServedSource served, String text) {
        await().untilAsserted(() ->
                assertThat(descriptionOf(served)).as(served.said.toString()).isEqualTo(text));
    }
}
