package dev.chartermcp.boot.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chartermcp.boot.page.FrontPage;
import dev.chartermcp.core.request.RequestRefusedException;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.springframework.core.io.ClassPathResource;
import org.springframework.http.MediaType;
import org.springframework.web.reactive.function.server.ServerResponse;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** The console's HTML, styles and scripts, some of which it shares with the page. */
final class ConsoleFiles {
    private static final Pattern NAME = Pattern.compile("[a-z-]+\\.(html|css|js)");
    private static final Set<String> OF_THE_PAGE = Set.of("base.css", "copy.js");

    private ConsoleFiles() {}

    static Mono<ServerResponse> serve(String name) {
        return Mono.defer(() -> {
                    Matcher parts = NAME.matcher(name);
                    var file = new ClassPathResource(
                            name, OF_THE_PAGE.contains(name) ? FrontPage.class : ConsoleFiles.class);
                    if (!parts.matches() || !file.exists()) {
                        throw new RequestRefusedException(404, "NOT_FOUND", "Not Found.");
                    }
                    var type = new MediaType("text", parts.group(1).replace("js", "javascript"), UTF_8);
                    return Mono.fromCallable(file::getContentAsByteArray)
                            .flatMap(ServerResponse.ok().contentType(type)::bodyValue);
                })
                .subscribeOn(Schedulers.boundedElastic());
    }
}
