package dev.chartermcp.pact.record;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import au.com.dius.pact.consumer.Headers;
import au.com.dius.pact.consumer.MockHttpServer;
import au.com.dius.pact.consumer.PactVerificationResult;
import au.com.dius.pact.consumer.model.MockProviderConfig;
import au.com.dius.pact.core.model.Consumer;
import au.com.dius.pact.core.model.PactSpecVersion;
import au.com.dius.pact.core.model.Provider;
import au.com.dius.pact.core.model.RequestResponsePact;
import com.sun.net.httpserver.HttpExchange;
import dev.chartermcp.pact.model.PactInteraction;
import dev.chartermcp.pact.model.PactJson;
import dev.chartermcp.pact.model.PactRequest;
import dev.chartermcp.pact.model.Pin;
import dev.chartermcp.pact.model.RequestJson;
import dev.chartermcp.spi.contract.MediaTypes;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** Pact's consumer mock, given one interaction at a time, so that the order of the requests is checked too. */
final class PactMock extends MockHttpServer {
    /**
     * A request that is to come.
     *
     * @param getting its path, if it is a GET that is known beforehand. Such reads may overtake each other
     * @param interaction gives what the request is held to
     */
    record Expected(String name, @Nullable String getting, Function<PactRequest, PactInteraction> interaction) {
        static Expected of(PactInteraction known) {
            PactRequest request = known.request();
            return new Expected(known.name(), request.method().equals("GET") ? request.path() : null, any -> known);
        }
    }

    private final RequestResponsePact current;
    private final List<Expected> pending = new ArrayList<>();
    private final List<String> problems = new ArrayList<>();

    private PactMock(RequestResponsePact current) {
        super(current, MockProviderConfig.httpConfig("127.0.0.1", 0, PactSpecVersion.V3));
        this.current = current;
    }

    static PactMock started() {
        System.setProperty("pact_do_not_track", "true");
        // The JDK's server otherwise takes 40 ms for each reply.
        System.getProperties().putIfAbsent("sun.net.httpserver.nodelay", "true");
        var mock = new PactMock(new RequestResponsePact(new Provider("backend"), new Consumer("charter")));
        mock.start();
        return mock;
    }

    String url() {
        return "http://127.0.0.1:" + getPort();
    }

    synchronized void expect(List<Expected> requests) {
        pending.clear();
        problems.clear();
        pending.addAll(requests);
    }

    /** Whether a request is still to come. */
    synchronized boolean isWaiting() {
        return !pending.isEmpty();
    }

    /** How the requests since {@link #expect} differed from those expected. */
    synchronized List<String> differences() {
        List<String> all = new ArrayList<>(problems);
        pending.forEach(expected -> all.add("The request of \"%s\" was not sent.".formatted(expected.name())));
        return all;
    }

    @Override
    public synchronized void handle(HttpExchange exchange) {
        try (exchange) {
            byte[] body = exchange.getRequestBody().readAllBytes();
            exchange.setStreams(new ByteArrayInputStream(body), null);
            Map<String, String> headers = new HashMap<>();
            exchange.getRequestHeaders().forEach((name, values) -> headers.put(name, String.join(", ", values)));
            PactRequest arrived = PactRequest.of(
                    exchange.getRequestMethod(), exchange.getRequestURI().toString(), headers, body);
            try {
                answer(exchange, arrived);
            } catch (IllegalArgumentException unfit) {
                problems.add(String.valueOf(unfit.getMessage()));
                exchange.sendResponseHeaders(400, -1);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void answer(HttpExchange exchange, PactRequest arrived) {
        if (pending.isEmpty()) {
            throw new IllegalArgumentException(
                    "%s %s was sent, and no interaction expects it.".formatted(arrived.method(), arrived.target()));
        }
        PactInteraction interaction =
                pending.remove(next(arrived)).interaction().apply(arrived);
        PactRequest expected = interaction.request();
        ObjectNode request = RequestJson.of(expected.using(List.of()));
        // Pact would parse any other body by its media type and charset, and an example's need not be well-formed.
        boolean isPlainJson = !expected.json().isMissingNode()
                && UTF_8.equals(
                        requireNonNullElse(MediaTypes.charsetOf(requireNonNull(expected.contentType())), UTF_8));
        if (!isPlainJson
                && !expected.isForm()
                && request.remove("body") != null
                && !expected.body().equals(arrived.body())) {
            problems.add("%s: the body differs. It is: %s"
                    .formatted(interaction.name(), arrived.body().text()));
        }
        expected.headers().forEach((name, value) -> {
            if (!Headers.INSTANCE.isKnowMultiValueHeader(name)) {
                // As a list, it is not split at its commas.
                request.withObjectProperty("headers").putArray(name).add(value);
            } else if (value.contains(";")
                    && !name.equalsIgnoreCase(PactRequest.CONTENT_TYPE)
                    && value.equals(arrived.headers().get(name))) {
                // Pact respaces the parameters of the one that it expects, and then finds a difference.
                request.withObjectProperty("headers").remove(name);
            }
        });
        current.getInteractions().clear();
        current.getInteractions()
                .addAll(PactJson.load(request, interaction.reply().toJson(Pin.Reader.SERVER))
                        .getInteractions());
        super.handle(exchange);
        PactVerificationResult result = validateMockServerState(null);
        if (!(result instanceof PactVerificationResult.Ok)) {
            problems.add(interaction.name() + ": " + result.getDescription());
        }
        getMatchedRequests().clear();
        getMismatchedRequests().clear();
    }

    private int next(PactRequest arrived) {
        for (int i = 0; i < pending.size() && pending.get(i).getting() != null; i++) {
            if (arrived.method().equals("GET")
                    && arrived.path().equals(pending.get(i).getting())) {
                return i;
            }
        }
        return 0;
    }
}
