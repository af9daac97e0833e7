# kubectl create secret generic wildrock --from-literal=admin-token="$(openssl rand -hex 24)"
# kubectl apply --kustomize docker/kubernetes
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - worlds.yaml
  - services.yaml
images:
  - name: wildrock
    newName: registry.example.org/wildrock # Where you have pushed the image.
    newTag: 0.1.0
configMapGenerator:
  # Variables for every world. Leave out those that should differ: they would override each
  # world's own server.properties.
  - name: wildrock
    literals:
      - ADMIN_IP=0.0.0.0
      - ADMIN_PORT=19134
      - ENABLE_LAN_VISIBILITY=false
      - STOP_SERVER_ANNOUNCE_DELAY=10
