<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="tiles" tilewidth="64" tileheight="64" tilecount="32" columns="8">
 <image source="tiles.png" width="512" height="256"/>
 <tile id="6" type="spikes"/>
 <tile id="8">
  <animation>
   <frame tileid="8" duration="160"/>
   <frame tileid="9" duration="160"/>
   <frame tileid="10" duration="160"/>
   <frame tileid="11" duration="160"/>
  </animation>
 </tile>
 <tile id="14">
  <animation>
   <frame tileid="14" duration="600"/>
   <frame tileid="15" duration="600"/>
  </animation>
 </tile>
 <tile id="22" type="spikes"/>
 <tile id="24">
  <animation>
   <frame tileid="24" duration="160"/>
   <frame tileid="25" duration="160"/>
   <frame tileid="26" duration="160"/>
   <frame tileid="27" duration="160"/>
  </animation>
 </tile>
 <tile id="30">
  <animation>
   <frame tileid="30" duration="600"/>
   <frame tileid="31" duration="600"/>
  </animation>
 </tile>
</tileset>
