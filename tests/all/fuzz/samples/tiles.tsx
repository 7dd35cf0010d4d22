<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="tiles" tilewidth="4" tileheight="4" spacing="0" margin="0" tilecount="8" columns="4">
 <tileoffset x="0" y="0"/>
 <image source="tiles.png" trans="ff00ff" width="16" height="8"/>
 <tile id="1" type="door">
  <properties><property name="key" value="gold"/></properties>
 </tile>
 <tile id="2">
  <animation><frame tileid="2" duration="100"/><frame tileid="3" duration="200"/></animation>
 </tile>
</tileset>
