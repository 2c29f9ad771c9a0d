package dev.chartermcp.yardstick;

import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.util.Map;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;

/** For the yardstick: an ordinary WebFlux application with the starter in it, and with Spring Boot's own log. */
@SpringBootApplication(scanBasePackages = "dev.chartermcp.catalogues", proxyBeanMethods = false)
public class Host {
    public static void main(String[] arguments) {
        var host = new SpringApplication(Host.class);
        host.setDefaultProperties(Map.of("server.address", "127.0.0.1", "server.port", System.getenv("PORT")));
        host.run(arguments);
    }

    @Bean
    PrometheusMeterRegistry meterRegistry() {
        return new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    }
}
