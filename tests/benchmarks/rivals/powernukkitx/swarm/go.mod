module wildrock.test/swarm

go 1.25.0

require (
	github.com/go-gl/mathgl v1.0.0
	github.com/sandertv/go-raknet v1.12.0
	github.com/sandertv/gophertunnel v1.33.0
)

require (
	github.com/df-mc/atomic v1.10.0 // indirect
	github.com/golang/snappy v0.0.4 // indirect
	github.com/google/uuid v1.3.0 // indirect
	github.com/klauspost/compress v1.15.1 // indirect
	github.com/muhammadmuzzammil1998/jsonc v1.0.0 // indirect
	golang.org/x/crypto v0.5.0 // indirect
	golang.org/x/image v0.5.0 // indirect
	golang.org/x/net v0.7.0 // indirect
	golang.org/x/oauth2 v0.4.0 // indirect
	golang.org/x/text v0.7.0 // indirect
	gopkg.in/square/go-jose.v2 v2.6.0 // indirect
)
