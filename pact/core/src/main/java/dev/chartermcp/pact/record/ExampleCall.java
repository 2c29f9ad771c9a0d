package dev.chartermcp.pact.record;

import static java.util.Objects.requireNonNull;

import dev.chartermcp.codegen.model.CatalogueContract;
import dev.chartermcp.codegen.model.ToolExample;
import dev.chartermcp.core.request.Trace;
import dev.chartermcp.pact.model.ExpectedReply;
import dev.chartermcp.pact.model.PactInteraction;
import dev.chartermcp.pact.model.PactRequest;
import dev.chartermcp.pact.model.StateUse;
import dev.chartermcp.pact.source.Example;
import dev.chartermcp.pact.source.ExampleReply;
import dev.chartermcp.pact.source.PactSource;
import dev.chartermcp.pact.source.PlacedUses;
import dev.chartermcp.spi.contract.Binding.Place;
import dev.chartermcp.spi.contract.Catalogue;
import dev.chartermcp.spi.contract.Operation;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Calls a tool with one example. What the server sends is the request, and it must cope with the least reply that is pinned. */
record ExampleCall(PactSource source, Example example, ConsumerServer server) {
    private static final List<String> HEADERS_OF_ANY_REQUEST =
            List.of("Accept", PactRequest.CONTENT_TYPE, "Content-Disposition", "Cookie");

    /** The server sets these, even where an operation declares them. */
    private static final List<String> HEADERS_OF_A_TRACE = Stream.of(Trace.REQUEST_ID, Trace.PARENT, Trace.STATE)
            .map(String::valueOf)
            .toList();

    private record Attempt(PactInteraction interaction, Answer answer) {}

    /** It throws an {@link IllegalArgumentException} that says why there is no interaction. */
    PactInteraction record() {
        ToolExample written = example.written();
        var reply = new ExampleReply(
                written,
                source.contract().operationOf(written.tool()).orElseThrow(),
                source.catalogue().backend().errors());
        ToolExample.Failure failure = written.failure();
        Attempt attempt = attempt(failure == null ? reply.success() : reply.failure(failure.status(), null));
        String code = failure == null ? null : failure.code();
        // A code is pinned only if the status alone does not give it.
        if (failure != null && code != null && !code.equals(attempt.answer().errorCode())) {
            attempt = attempt(reply.failure(failure.status(), code));
        }
        String got = attempt.answer().errorCode();
        if (failure == null ? got != null : got == null || (code != null && !code.equals(got))) {
            throw new IllegalArgumentException("Given HTTP %d, the call %s"
                    .formatted(
                            attempt.interaction().reply().status(),
                            got == null
                                    ? "succeeds."
                                    : "fails with " + got + ": "
                                            + attempt.answer().errorMessage()));
        }
        return attempt.interaction();
    }

    private Attempt attempt(ExpectedReply reply) {
        Catalogue catalogue = source.catalogue();
        Operation operation = catalogue.backend().operation(example.binding().operationId());
        var recorded = new AtomicReference<PactInteraction>();
        PactMock mock = server.setup().mock();
        mock.expect(List.of(new PactMock.Expected(example.heading().name(), null, arrived -> {
            recorded.set(new PactInteraction(example.heading(), operation, false, request(arrived, operation), reply));
            return recorded.get();
        })));
        Answer answer = server.call(
                catalogue,
                server.credentialFor(catalogue, source.placeholders()),
                example.written().tool().name(),
                example.written().arguments());
        if (mock.isWaiting()) {
            throw new IllegalArgumentException(answer.errorMessage());
        }
        if (!mock.differences().isEmpty()) {
            throw new IllegalArgumentException(String.join(" ", mock.differences()));
        }
        return new Attempt(requireNonNull(recorded.get()), answer);
    }

    /** With the headers that the contracts give it, and not those that differ from call to call. */
    private PactRequest request(PactRequest arrived, Operation operation) {
        var headers = new TreeMap<String, String>(String.CASE_INSENSITIVE_ORDER);
        Stream.of(
                        HEADERS_OF_ANY_REQUEST.stream(),
                        CatalogueContract.identityHeadersOf(source.catalogue()).stream(),
                        operation.parameters().stream()
                                .filter(parameter -> parameter.place() == Place.HEADER)
                                .map(Operation.Parameter::name))
                .flatMap(names -> names)
                .filter(name -> arrived.headers().containsKey(name))
                .filter(name -> HEADERS_OF_A_TRACE.stream().noneMatch(name::equalsIgnoreCase))
                .forEach(name ->
                        headers.put(name, requireNonNull(arrived.headers().get(name))));
        Map<StateUse, String> uses = new LinkedHashMap<>(example.fromState());
        List<StateUse> ofTheCaller = new ArrayList<>(example.ofTheCaller());
        ConsumerSetup.userHeaderOf(source.catalogue()).ifPresent(name -> {
            // A backend refuses a user whom it does not know, so only a state can name one.
            headers.remove(name);
            if (stateGivesTheUser() && arrived.headers().containsKey(name)) {
                headers.put(name, arrived.headers().get(name));
                ofTheCaller.add(StateUse.of(Place.HEADER, List.of(name), StateUse.USER));
            }
        });
        var request = new PactRequest(arrived.method(), arrived.target(), headers, arrived.body(), List.of());
        uses.keySet().forEach(use -> PlacedUses.requirePlace(request, use));
        // A caller's id that goes where Pact cannot fill it stays as the example has it.
        ofTheCaller.stream()
                .filter(use -> PlacedUses.hasPlace(request, use))
                .forEach(use -> uses.put(use, use.fill(source.placeholders().values(), UnaryOperator.identity())));
        return PlacedUses.in(request, operation, uses);
    }

    private boolean stateGivesTheUser() {
        String given = example.heading().given();
        return given != null
                && (example.heading().needs().contains(StateUse.USER)
                        || source.preamble().givenBy(given).contains(StateUse.USER));
    }
}
