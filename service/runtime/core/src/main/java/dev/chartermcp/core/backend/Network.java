package dev.chartermcp.core.backend;

import dev.chartermcp.core.settings.BackendProxy;
import dev.chartermcp.core.settings.BackendTls;
import dev.chartermcp.core.settings.RemoteBackend;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoop;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.resolver.NoopAddressResolverGroup;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.MalformedURLException;
import java.net.URI;
import java.net.URL;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import javax.net.ssl.SSLException;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;
import org.jspecify.annotations.Nullable;
import org.springframework.util.function.SingletonSupplier;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;
import reactor.netty.Connection;
import reactor.netty.tcp.TcpClient;
import reactor.netty.transport.AddressUtils;
import reactor.netty.transport.ProxyProvider;

/** The way from this process to one backend's hosts: the operator's TLS settings, and any proxy. */
final class Network {
    private static final int CONNECT_TIMEOUT_MILLIS = 3_000;

    private final @Nullable BackendProxy proxy;
    private final SingletonSupplier<SslContext> tls;

    /**
     * How one origin is reached.
     *
     * @param connection makes one on an event loop, or fails with a {@link NotConnectedException}
     * @param addressing adds to a request what a proxy needs to pass it on
     */
    record Way(Function<EventLoop, Mono<? extends Connection>> connection, Consumer<HttpRequest> addressing) {}

    /** It reads the JVM's certificates if the backend has TLS, and so blocks. */
    Network(@Nullable RemoteBackend remote) {
        proxy = remote == null ? null : remote.proxy();
        tls = SingletonSupplier.of(() -> contextOf(remote == null ? BackendTls.NONE : remote.tls()));
        if (remote != null && remote.urls().anyMatch(Network::isSecure)) {
            tls.obtain();
        }
    }

    Way to(URI url) {
        InetSocketAddress socket = socketOf(url);
        boolean secure = isSecure(url);
        if (proxy == null || !proxy.appliesTo(socket.getHostString(), socket.getPort())) {
            TcpClient client = clientOf(socket, secure);
            return new Way(loop -> explained(connect(client.runOn(loop)), secure, false), request -> {});
        }
        BackendProxy through = proxy;
        if (secure) {
            TcpClient client = clientOf(socket, true);
            return new Way(loop -> explained(tunnel(client.runOn(loop), through), true, true), request -> {});
        }
        // Proxies commonly open tunnels to port 443 alone.
        TcpClient client = clientOf(AddressUtils.createUnresolved(through.host(), through.port()), false);
        String origin = "http://" + url.getRawAuthority();
        return new Way(
                loop -> explained(connect(client.runOn(loop)), false, true),
                request -> logIn(through, request.setUri(origin + request.uri()).headers()));
    }

    private TcpClient clientOf(InetSocketAddress socket, boolean secure) {
        TcpClient plain = TcpClient.newConnection()
                .remoteAddress(() -> socket)
                .option(ChannelOption.CONNECT_TIMEOUT_MILLIS, CONNECT_TIMEOUT_MILLIS);
        return secure ? plain.secure(spec -> spec.sslContext(tls.obtain())) : plain;
    }

    private static Mono<? extends Connection> connect(TcpClient client) {
        return Mono.defer(client::connect);
    }

    /** Only the proxy looks up the backend's name. Its own is looked up here, since the library would block the event loop. */
    private static Mono<? extends Connection> tunnel(TcpClient client, BackendProxy proxy) {
        return Mono.fromCallable(() -> new InetSocketAddress(InetAddress.getByName(proxy.host()), proxy.port()))
                .subscribeOn(Schedulers.boundedElastic())
                .flatMap(address -> client.resolver(NoopAddressResolverGroup.INSTANCE)
                        .proxy(spec -> spec.type(ProxyProvider.Proxy.HTTP)
                                .socketAddress(address)
                                .httpHeaders(headers -> logIn(proxy, headers)))
                        .connect());
    }

    private static void logIn(BackendProxy proxy, HttpHeaders headers) {
        if (proxy.login() != null) {
            headers.set(
                    HttpHeaderNames.PROXY_AUTHORIZATION,
                    Logins.basic(proxy.login().value()));
        }
    }

    private static Mono<? extends Connection> explained(
            Mono<? extends Connection> connection, boolean secure, boolean proxied) {
        return connection.onErrorMap(failure -> NotConnectedException.of(failure, secure, proxied));
    }

    private static SslContext contextOf(BackendTls settings) {
        SslContextBuilder context = SslContextBuilder.forClient().endpointIdentificationAlgorithm("HTTPS");
        if (settings.key() != null) {
            context.keyManager(settings.key(), settings.chain());
        }
        try {
            if (!settings.authorities().isEmpty()) {
                List<X509Certificate> trusted = new ArrayList<>(settings.authorities());
                trusted.addAll(trustedByTheJvm());
                context.trustManager(trusted);
            }
            return context.build();
        } catch (SSLException | GeneralSecurityException unusable) {
            throw new IllegalStateException("TLS with the backend cannot be set up.", unusable);
        }
    }

    private static List<X509Certificate> trustedByTheJvm() throws GeneralSecurityException {
        var factory = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        factory.init((KeyStore) null);
        return List.of(((X509TrustManager) factory.getTrustManagers()[0]).getAcceptedIssuers());
    }

    private static boolean isSecure(URI url) {
        return url.getScheme().equals("https");
    }

    /** Through {@link URL}, since {@link URI} finds no host in a name with an underscore, such as a Compose service's. */
    private static InetSocketAddress socketOf(URI uri) {
        try {
            URL url = uri.toURL();
            return AddressUtils.createUnresolved(
                    url.getHost(), url.getPort() < 0 ? url.getDefaultPort() : url.getPort());
        } catch (MalformedURLException badPort) {
            throw new IllegalArgumentException(badPort);
        }
    }
}
