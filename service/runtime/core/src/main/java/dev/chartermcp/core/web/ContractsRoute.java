package dev.chartermcp.core.web;

import dev.chartermcp.core.auth.Authenticator;
import dev.chartermcp.core.catalogue.Catalogues;
import dev.chartermcp.core.catalogue.Endpoints;
import dev.chartermcp.core.catalogue.ServedCatalogue;
import dev.chartermcp.core.request.IncomingRequest;
import dev.chartermcp.core.request.RequestRefusedException;
import dev.chartermcp.spi.Caller;
import java.io.IOException;
import java.util.Optional;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.io.ClassPathResource;
import org.springframework.http.MediaType;
import org.springframework.web.reactive.function.server.HandlerFunction;
import org.springframework.web.reactive.function.server.ServerResponse;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/**
 * {@code /contracts/<catalogue>/<file>}. A catalogue's files describe its backend, so they need the credential that
 * its tools do. The meta-schemas are open, as editors fetch them with none.
 */
@Configuration(proxyBeanMethods = false)
class ContractsRoute {
    private static final String ARCHIVE = "META-INF/charter/contracts/";
    private static final String META = "meta";

    @Bean
    RouteProvider charterContractsRoutes(
            Catalogues catalogues,
            Endpoints endpoints,
            Authenticator authenticator,
            Admissions admissions,
            ObjectProvider<PublishedContracts> published) {
        PublishedContracts files = published.getIfAvailable(() -> ContractsRoute::onClassPath);
        HandlerFunction<ServerResponse> handler = request -> {
            String folder = request.pathVariable("folder");
            String file = request.pathVariable("file");
            if (folder.equals(META)) {
                return serve(ContractsRoute::onClassPath, META + file);
            }
            ServedCatalogue catalogue = catalogues.named(folder).orElseThrow(ContractsRoute::notFound);
            IncomingRequest incoming = IncomingRequest.of(request);
            return authenticator
                    .authenticate(incoming, catalogue)
                    .delayUntil(caller -> admissions.admitRequest(caller, incoming, catalogue))
                    .doOnNext(caller -> requireEveryTool(caller, catalogue))
                    .then(serve(files, folder + (file.length() <= 1 ? "/index.json" : file)));
        };
        return routes -> endpoints.pathsOf("/contracts/{folder}/{*file}").forEach(path -> routes.GET(path, handler));
    }

    /** The files describe every tool, and one description holds the operations of them all. */
    private static void requireEveryTool(Caller caller, ServedCatalogue catalogue) {
        if (!catalogue.contract().tools().stream().allMatch(tool -> tool.isOpenTo(caller))) {
            throw new RequestRefusedException(
                    403, "CLAIM_REQUIRED", "These files describe tools that need a group or role which you lack.");
        }
    }

    private static Mono<ServerResponse> serve(PublishedContracts files, String path) {
        return Mono.fromCallable(() -> files.file(path).orElseThrow(ContractsRoute::notFound))
                .subscribeOn(Schedulers.boundedElastic())
                .flatMap(ServerResponse.ok().contentType(MediaType.APPLICATION_JSON)::bodyValue);
    }

    private static Optional<byte[]> onClassPath(String path) throws IOException {
        var resource = new ClassPathResource(ARCHIVE + path);
        return path.matches("[\\w./-]+\\.json") && !path.contains("..") && resource.exists()
                ? Optional.of(resource.getContentAsByteArray())
                : Optional.empty();
    }

    private static RequestRefusedException notFound() {
        return new RequestRefusedException(
                404, "NOT_FOUND", "There is no such contract. /contracts/<catalogue> lists a catalogue's files.");
    }
}
