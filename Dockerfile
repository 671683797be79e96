FROM python:3.12-slim AS build
COPY . /source
RUN python -m venv /opt/palace && /opt/palace/bin/pip install --no-cache-dir /source

FROM python:3.12-slim
COPY --from=build /opt/palace /opt/palace
RUN useradd --create-home --uid 10001 palace
USER 10001
WORKDIR /home/palace
ENV PATH="/opt/palace/bin:$PATH"
# Compile the hard computer now, so that a worker starts quickly. By default numba compiles for the
# CPU that builds the image, and would compile again on any other. `generic` runs on all of them.
ENV NUMBA_CPU_NAME=generic
RUN palace prepare --no-redis
EXPOSE 8000
CMD ["palace", "api", "--host", "0.0.0.0"]
