package dev.chartermcp.outbound;

import dev.chartermcp.outbound.OutboundException.Reason;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import javax.net.ssl.SSLException;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/**
 * Sends requests to URLs that users supplied. A host is looked up once, every address is checked, and the connection
 * goes to one of those very addresses, so a name that changes its answer gains nothing. A redirect starts over.
 */
public final class Outbound {
    private static final Set<Integer> REDIRECTS = Set.of(301, 302, 303, 307, 308);

    private final AddressPolicy policy;
    private final HostResolver resolver;

    /** {@code allowedHosts} may be fetched although they are not public. An entry that is malformed goes to {@code problems}. */
    public Outbound(List<String> allowedHosts, Consumer<String> problems) {
        this(allowedHosts, problems, HostResolver.SYSTEM);
    }

    Outbound(List<String> allowedHosts, Consumer<String> problems, HostResolver resolver) {
        this.policy = new AddressPolicy(allowedHosts, problems);
        this.resolver = resolver;
    }

    /** Gives the reply, whatever its status, or fails with an {@link OutboundException}. */
    public Mono<OutboundResponse> send(OutboundRequest request) {
        return Mono.defer(() -> follow(request, 0))
                .timeout(
                        request.timeout(),
                        Mono.error(() -> new OutboundException(
                                Reason.URL_TIMED_OUT,
                                "The URL did not answer in full within %d ms."
                                        .formatted(request.timeout().toMillis()))));
    }

    private Mono<OutboundResponse> follow(OutboundRequest request, int redirects) {
        Target target = Target.parse(request.url());
        return Mono.fromCallable(() -> checkedAddresses(target.host()))
                .subscribeOn(Schedulers.boundedElastic())
                .flatMap(addresses -> firstToConnect(request, target, addresses))
                .onErrorMap(failure -> !(failure instanceof OutboundException), failure -> unreachable(target, failure))
                .flatMap(response -> {
                    Optional<String> location = response.header("Location");
                    if (request.maxRedirects() == 0 || !REDIRECTS.contains(response.status()) || location.isEmpty()) {
                        return Mono.just(response);
                    }
                    if (redirects == request.maxRedirects()) {
                        return Mono.error(new OutboundException(
                                Reason.TOO_MANY_REDIRECTS, "The URL redirects more than " + redirects + " times."));
                    }
                    Target next = target.resolve(location.get());
                    return follow(request.redirected(response.status(), target, next), redirects + 1);
                });
    }

    private List<InetAddress> checkedAddresses(String host) throws UnknownHostException {
        List<InetAddress> addresses = resolver.resolve(host);
        if (!addresses.stream().allMatch(address -> policy.permits(host, address))) {
            throw new OutboundException(
                    Reason.URL_NOT_ALLOWED,
                    "%s is not a public address. The operator can allow it in %s."
                            .formatted(host, AddressPolicy.SETTING));
        }
        return addresses;
    }

    private static Mono<OutboundResponse> firstToConnect(
            OutboundRequest request, Target target, List<InetAddress> addresses) {
        return Mono.defer(() -> PinnedExchange.send(request, target, addresses.get(0)))
                .onErrorResume(
                        failure -> failure instanceof ConnectException && addresses.size() > 1,
                        failure -> firstToConnect(request, target, addresses.subList(1, addresses.size())));
    }

    private static OutboundException unreachable(Target target, Throwable failure) {
        String cause;
        if (failure instanceof UnknownHostException) {
            cause = "no such host is known";
        } else if (failure instanceof ConnectException) {
            cause = "it accepts no connection";
        } else if (failure instanceof SSLException) {
            cause = "the TLS handshake failed, perhaps over its certificate";
        } else {
            cause = "the connection broke before a whole HTTP reply came";
        }
        return new OutboundException(
                Reason.URL_UNREACHABLE, "%s cannot be reached: %s.".formatted(target.authority(), cause));
    }
}
